import { unique } from '@/lib/collections';
import { isObject } from '@/lib/json';

/** A side is absent where that card lacks the field. */
export interface Difference {
  field: string;
  registry?: unknown;
  live?: unknown;
}

/** Skills by id, so that one new skill does not show as a change to all those after it. */
function byId(skills: unknown): Map<string, unknown> | undefined {
  if (!Array.isArray(skills)) return undefined;
  const map = new Map(skills.map((skill) => [isObject(skill) ? String(skill.id) : '', skill]));
  return map.size === skills.length ? map : undefined;
}

const fieldsOf = (value: object): Map<string, unknown> => new Map(Object.entries(value));

function compareParts(
  registry: Map<string, unknown>,
  live: Map<string, unknown>,
  name: (key: string) => string,
): Difference[] {
  return unique([...registry.keys(), ...live.keys()]).flatMap((key) =>
    compare(registry.get(key), live.get(key), name(key)),
  );
}

function compare(registry: unknown, live: unknown, field: string): Difference[] {
  // Signatures follow from the rest, and some are different each time they are made.
  if (field === 'signatures' && registry && live) return [];
  if (isObject(registry) && isObject(live))
    return compareParts(fieldsOf(registry), fieldsOf(live), (key) => (field ? `${field}.${key}` : key));
  if (Array.isArray(registry) && Array.isArray(live)) {
    const item = (key: string): string => `${field}[${key}]`;
    const [before, after] = field === 'skills' ? [byId(registry), byId(live)] : [];
    if (before && after) return compareParts(before, after, item);
    if ([...registry, ...live].some(isObject)) return compareParts(fieldsOf(registry), fieldsOf(live), item);
  }
  return JSON.stringify(registry ?? null) === JSON.stringify(live ?? null) ? [] : [{ field, registry, live }];
}

export function driftBetween(registryCopy: unknown, liveCard: unknown): Difference[] {
  return compare(registryCopy, liveCard, '');
}
