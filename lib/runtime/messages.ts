import { z } from 'zod';

const trafficSchema = z.object({
  requests: z.array(z.tuple([z.string(), z.number(), z.number()])),
  shed: z.number(),
  underWay: z.number(),
  memory: z.number(),
});

/** A worker's requests since its last report, each as a route, a status and milliseconds, and how it now stands. */
export type TrafficReport = z.infer<typeof trafficSchema>;

export const childMessageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('binding') }),
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('failure'), reason: z.string() }),
  trafficSchema.extend({ type: z.literal('traffic') }),
]);

/** What a supervised process tells its supervisor. */
export type ChildMessage = z.infer<typeof childMessageSchema>;

/** Resolves once it is sent, or cannot be since the supervisor has gone. */
export function tellSupervisor(message: ChildMessage): Promise<unknown> {
  return new Promise((sent) => process.send?.(message, undefined, undefined, sent));
}
