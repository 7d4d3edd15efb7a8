// Valhalla on one graph, one request at a time. It has a process to itself because a search cannot be cancelled,
// bad input can crash it, and its bindings never let go of a graph that they have loaded.
import { Actor } from '@valhallajs/valhallajs';
import { z } from 'zod';
import { getOrCreate } from '@/lib/collections';
import { messageOf } from '@/lib/errors';
import { graphConfig } from '@/lib/routing/valhalla-config';
import { matrix } from './matrix';
import { ACTIONS, type Answer, failure, type Job } from './protocol';

const valhallaErrorSchema = z.object({ code: z.number(), httpCode: z.number(), message: z.string() });

const actors = new Map<string | undefined, Actor>();

function actorFor(matrices?: 'city' | 'country'): Actor {
  return getOrCreate(actors, matrices, () => new Actor(graphConfig(process.argv[2] ?? '', { matrices })));
}

async function answer({ action, body }: Job): Promise<Answer> {
  try {
    const method = ACTIONS[action];
    return {
      status: 200,
      body: JSON.stringify(await (method === 'matrix' ? matrix(actorFor, body) : actorFor()[method](body))),
    };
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
