import type { Actor } from '@valhallajs/valhallajs';
import { z } from 'zod';
import { minBy } from '@/lib/collections';
import { spanOf } from '@/lib/geo/box';
import { CITY_SPAN } from '@/lib/routing/valhalla-config';

export type ActorFor = (matrices?: 'city' | 'country') => Actor;

const locations = z.array(z.looseObject({ lon: z.number(), lat: z.number() }));
const requestSchema = z.looseObject({ sources: locations, targets: locations, verbose: z.literal(false) });
const replySchema = z.looseObject({
  sources_to_targets: z.looseObject({ durations: z.array(z.array(z.number().nullable())) }),
});

type Request = z.infer<typeof requestSchema>;

/** Whether any gap has a route after all. Gaps come in whole rows and columns, so one of each is tried. */
async function gaveUpEarly(
  actor: Actor,
  { sources, targets, ...options }: Request,
  durations: (number | null)[][],
): Promise<boolean> {
  let gaps = durations.flatMap((times, row) => times.flatMap((time, column) => (time === null ? { row, column } : [])));
  while (gaps.length > 0) {
    const lines = (['row', 'column'] as const).flatMap((axis) => {
      const indexes = new Set(gaps.map((gap) => gap[axis]));
      return Array.from(indexes, (index) => gaps.filter((gap) => gap[axis] === index));
    });
    const fullest = minBy(lines, (line) => -line.length) ?? [];
    const { row = 0, column = 0 } = fullest[fullest.length >> 1] ?? {};
    const request = { ...options, locations: [sources[row], targets[column]], directions_type: 'none' };
    if (await actor.route(request).then(Boolean, () => false)) return true;
    gaps = gaps.filter((gap) => !fullest.includes(gap));
  }
  return false;
}

/** In a city, a plain search from each origin is the quicker way. It stops short of going round a lake. */
export async function matrix(actorFor: ActorFor, body: string): Promise<unknown> {
  const request = requestSchema.safeParse(JSON.parse(body)).data;
  if (request && spanOf([...request.sources, ...request.targets].map(({ lon, lat }) => [lon, lat])) <= CITY_SPAN) {
    const reply = replySchema.parse(await actorFor('city').matrix(body));
    if (!(await gaveUpEarly(actorFor(), request, reply.sources_to_targets.durations))) return reply;
  }
  return actorFor('country').matrix(body);
}
