import { createServer, type IncomingMessage, type Server } from 'node:http';
import { availableParallelism } from 'node:os';
import { z } from 'zod';
import type { Database } from '@/lib/db/connection';
import { followLiveData, LIVE_DATA_MAX_AGE_MS } from '@/lib/db/live-data';
import { messageOf } from '@/lib/errors';
import { lineLength } from '@/lib/geo/line';
import { ROUTING_UNAVAILABLE } from '@/lib/routing/engine';
import { liveGraphFolder } from '@/lib/routing/graph-files';
import { Pool } from './pool';
import { ACTIONS, type Answer, failure, isAction, type Job } from './protocol';

const LARGEST_BODY = 2_000_000;
const LONGEST_SHORT_ROUTE = 100_000;

const routeSchema = z.object({ locations: z.array(z.object({ lon: z.number(), lat: z.number() })).max(10) });

async function bodyOf(request: IncomingMessage): Promise<string | undefined> {
  let body = '';
  for await (const chunk of request.setEncoding('utf8')) if (body.length <= LARGEST_BODY) body += chunk;
  return body.length <= LARGEST_BODY ? body : undefined;
}

function isQuick({ action, body }: Job): boolean {
  if (action !== 'route') return action === 'status' || action === 'locate';
  const locations = routeSchema.safeParse(JSON.parse(body)).data?.locations;
  return locations !== undefined && lineLength(locations.map(({ lon, lat }) => [lon, lat])) < LONGEST_SHORT_ROUTE;
}

/** Valhalla's HTTP API, on whichever graph the database says is live. Slow work never queues ahead of short routes. */
export async function createSidecar(db: Database, dataDir: string): Promise<Server> {
  const size = availableParallelism();
  const quick = new Pool({ size, queueLength: size * 128, deadlineMs: 10_000, isBackground: false });
  const slow = new Pool({ size, queueLength: size * size * 16, deadlineMs: 55_000, isBackground: true });
  let hasGraph = false;
  const graph = followLiveData(db, (live) => {
    const folder = liveGraphFolder(dataDir, live);
    for (const pool of [quick, slow]) pool.moveTo(folder);
    hasGraph = folder !== undefined;
    return hasGraph;
  });
  // While the database is away no import can replace the graph, so the last one known still stands.
  const follow = (): Promise<unknown> => Promise.resolve(graph.get()).catch(() => {});
  // A long search must hear of a new graph even if no other request comes.
  setInterval(() => (quick.isBusy || slow.isBusy) && follow(), LIVE_DATA_MAX_AGE_MS).unref();

  async function answer(request: IncomingMessage): Promise<Answer> {
    const [path = '', query] = (request.url ?? '').split('?');
    const action = path.slice(1);
    const body = await bodyOf(request);
    if (body === undefined) return failure(413, 'The request is too large');
    if (!isAction(action)) return failure(404, `Try any of: ${Object.keys(ACTIONS).join(' ')}`, 106);
    await follow();
    if (!hasGraph) return failure(503, ROUTING_UNAVAILABLE);
    const job = { action, body: body || new URLSearchParams(query).get('json') || '{}' };
    return (isQuick(job) ? quick : slow).run(job);
  }

  const check = (await graph.get()) ? await quick.run({ action: 'status', body: '{}' }) : undefined;
  if (check && check.status !== 200) throw new Error('Valhalla could not be loaded');
  return createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
    const { status, body } = await answer(request).catch((error: unknown) =>
      failure(error instanceof SyntaxError ? 400 : 500, messageOf(error)),
    );
    const headers = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) };
    response.writeHead(status, status === 503 ? { ...headers, 'retry-after': '1' } : headers).end(body);
  });
}
