import type { Health } from '@/lib/discovery/openapi/keyless';
import { ApiError } from '@/lib/errors';
import { jsonResponse } from '@/lib/gateway/http';
import { type Engine, ROUTING_UNAVAILABLE } from '@/lib/routing/engine';
import { VERSION } from '@/lib/version';
import type { Deployment } from './deployment';

async function routingState(engine: Engine): Promise<Health['routing']> {
  try {
    await engine.ping();
    return 'ready';
  } catch (error) {
    return error instanceof ApiError && error.message.startsWith(ROUTING_UNAVAILABLE) ? 'unavailable' : 'down';
  }
}

/** 200 once everything that has data is ready. A deployment with no router, or no graph, is still healthy. */
export async function healthResponse(deployment: Deployment): Promise<Response> {
  const context = await deployment.context().catch(() => undefined);
  const routing = context && (await routingState(context.engine));
  const body: Omit<Health, 'status'> = {
    version: VERSION,
    geocoding: context ? 'ready' : 'down',
    routing: routing ?? 'down',
  };
  if (routing && routing !== 'down') return jsonResponse({ status: 'ok', ...body }, 200);
  return jsonResponse({ status: 'unavailable', ...body }, 503, { 'retry-after': '1' });
}
