import { z } from 'zod';
import type { LiveData } from '@/lib/db/live-data';
import { ApiError } from '@/lib/errors';
import type { Engine } from './engine';

export const statusSchema = z.object({
  region: z.enum(['canada']),
  status: z.enum(['ready', 'unavailable']),
  engine: z.object({ name: z.string(), version: z.string().nullable() }),
  graph: z.object({
    builtAt: z.string().nullable(),
    ageHours: z.number().nullable(),
    osmTimestamp: z.string().nullable(),
  }),
});

const replySchema = z.object({ version: z.string(), tileset_last_modified: z.number().optional() });

export async function routingStatus(
  engine: Engine,
  { datasets, graph }: LiveData,
): Promise<z.infer<typeof statusSchema>> {
  const reply = await engine.call('status', {}, replySchema).catch((error: unknown) => {
    if (!(error instanceof ApiError)) throw error;
  });
  const modified = reply?.tileset_last_modified ? new Date(reply.tileset_last_modified * 1000) : undefined;
  // Someone else's server has a graph of its own, of which we know only what it tells us.
  const builtAt = reply && (engine.isSidecar ? graph?.builtAt : modified);
  const dates =
    engine.isSidecar && reply
      ? datasets.flatMap(({ hasRoads, sourceDate }) => (hasRoads && sourceDate ? sourceDate.toISOString() : []))
      : [];
  return {
    region: 'canada',
    status: reply ? 'ready' : 'unavailable',
    engine: { name: 'valhalla', version: reply?.version ?? null },
    graph: {
      builtAt: builtAt?.toISOString() ?? null,
      ageHours: builtAt ? Math.max(0, Math.round((Date.now() - builtAt.getTime()) / 360_000) / 10) : null,
      // A graph is as old as its oldest extract.
      osmTimestamp: dates.sort()[0] ?? null,
    },
  };
}
