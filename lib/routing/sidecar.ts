import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Actor } from '@valhallajs/valhallajs';
import { z } from 'zod';
import type { Database } from '@/lib/db/connection';
import { followLiveData } from '@/lib/db/live-data';
import { messageOf } from '@/lib/errors';
import { ROUTING_UNAVAILABLE } from './engine';
import { routingFolders } from './graph-files';
import { graphConfig } from './valhalla-config';

const ACTIONS = new Map([
  ['/route', 'route'],
  ['/isochrone', 'isochrone'],
  ['/sources_to_targets', 'matrix'],
  ['/optimized_route', 'optimizedRoute'],
  ['/trace_route', 'traceRoute'],
  ['/trace_attributes', 'traceAttributes'],
  ['/locate', 'locate'],
  ['/status', 'status'],
] as const);

const valhallaErrorSchema = z.object({ code: z.number(), httpCode: z.number(), message: z.string() });

async function bodyOf(request: IncomingMessage): Promise<string> {
  let body = '';
  for await (const chunk of request.setEncoding('utf8')) body += chunk;
  return body;
}

/** Valhalla's HTTP API, on whichever graph the database says is live. */
export async function createSidecar(db: Database, dataDir: string): Promise<Server> {
  const valhalla = await import('@valhallajs/valhallajs');
  let loaded: { id: string; actor: Actor } | undefined;
  const current = followLiveData(db, ({ deploymentId, graph }) => {
    const folder = graph && routingFolders(dataDir, deploymentId).graph(graph.id);
    if (!graph || !folder || !existsSync(folder)) loaded = undefined;
    else if (loaded?.id !== graph.id) loaded = { id: graph.id, actor: new valhalla.Actor(graphConfig(folder)) };
    return { actor: loaded?.actor };
  });

  async function answer(request: IncomingMessage): Promise<[status: number, reply: unknown]> {
    const url = new URL(request.url ?? '/', 'http://router');
    const action = [...ACTIONS].find(([path]) => path === url.pathname)?.[1];
    const body = (await bodyOf(request)) || url.searchParams.get('json') || '{}';
    if (!action) return [404, { error_code: 106, error: `Try any of: ${[...ACTIONS.keys()].join(' ')}` }];
    const { actor } = await current.get();
    return actor ? [200, await actor[action](body)] : [503, { error: ROUTING_UNAVAILABLE }];
  }

  await current.get();
  return createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
    const [status, reply] = await answer(request).catch((error: unknown): [number, unknown] => {
      const known = valhallaErrorSchema.safeParse(error).data;
      return known
        ? [known.httpCode, { error_code: known.code, error: known.message }]
        : [500, { error: messageOf(error) }];
    });
    const json = Buffer.from(JSON.stringify(reply));
    response.writeHead(status, { 'content-type': 'application/json', 'content-length': json.length }).end(json);
  });
}
