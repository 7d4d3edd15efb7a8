// Valhalla on one graph, one request at a time. It has a process to itself because a search cannot be cancelled,
// bad input can crash it, and its bindings never let go of a graph that they have loaded.
import { Actor } from '@valhallajs/valhallajs';
import { z } from 'zod';
import { getOrCreate } from '@/lib/collections';
import { messageOf } from '@/lib/errors';
import { spanOf } from '@/lib/geo/box';
import { CITY_SPAN, graphConfig } from '@/lib/routing/valhalla-config';
import { ACTIONS, type Answer, failure, type Job } from './protocol';

const valhallaErrorSchema = z.object({ code: z.number(), httpCode: z.number(), message: z.string() });

const points = z.array(z.object({ lon: z.number(), lat: z.number() }));
const requestSchema = z.object({ sources: points, targets: points, locations: points }).partial();

const actors = new Map<string | undefined, Actor>();

function actorFor(matrices?: 'city' | 'country'): Actor {
  return getOrCreate(actors, matrices, () => new Actor(graphConfig(process.argv[2] ?? '', { matrices })));
}

/** Both matrices and stop ordering come down to many searches, which in a city are best kept plain. */
async function manyToMany(method: 'matrix' | 'optimizedRoute', body: string): Promise<string> {
  const { sources = [], targets = [], locations = [] } = requestSchema.safeParse(JSON.parse(body)).data ?? {};
  const isCity = spanOf([...sources, ...targets, ...locations].map(({ lon, lat }) => [lon, lat])) <= CITY_SPAN;
  const quick =
    isCity &&
    (await actorFor('city')
      [method](body)
      .then(JSON.stringify, () => undefined));
  // The plain search gives up early, and the way round a lake may be long.
  if (quick && !/[[,:]null\b/.test(quick)) return quick;
  return JSON.stringify(await actorFor(method === 'matrix' ? 'country' : undefined)[method](body));
}

async function answer({ action, body }: Job): Promise<Answer> {
  try {
    const method = ACTIONS[action];
    if (method === 'matrix' || method === 'optimizedRoute')
      return { status: 200, body: await manyToMany(method, body) };
    return { status: 200, body: JSON.stringify(await actorFor()[method](body)) };
  } catch (error) {
    const known = valhallaErrorSchema.safeParse(error).data;
    return known ? failure(known.httpCode, known.message, known.code) : failure(500, messageOf(error));
  }
}

process.title = 'unmap valhalla';
process.on('SIGINT', () => {});
// An ordinary exit would wait for the search that is under way.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
process.on('message', async (job: Job) => process.send?.(await answer(job)));
