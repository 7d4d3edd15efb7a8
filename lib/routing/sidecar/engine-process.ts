// Valhalla on one graph, one request at a time. It has a process to itself because a search cannot be cancelled,
// bad input can crash it, and its bindings never let go of a graph that they have loaded.
import { Actor } from '@valhallajs/valhallajs';
import { z } from 'zod';
import { messageOf } from '@/lib/errors';
import { graphConfig } from '@/lib/routing/valhalla-config';
import { ACTIONS, type Answer, failure, type Job } from './protocol';

const valhallaErrorSchema = z.object({ code: z.number(), httpCode: z.number(), message: z.string() });

const actor = new Actor(graphConfig(process.argv[2] ?? ''));

async function answer({ action, body }: Job): Promise<Answer> {
  try {
    return { status: 200, body: JSON.stringify(await actor[ACTIONS[action]](body)) };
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
