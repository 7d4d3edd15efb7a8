import { POINT_UNCERTAINTY, spellingsOf } from '@/lib/address/place';
import { type StreetName, sameType } from '@/lib/address/street-name';
import { distance } from '@/lib/geo/point';
import { identityOf, keyOfName, streetNamesOf } from './name-cache';
import type { Found } from './result';

const SAME_BUILDING = 80;
const SAME_POI = 40;

/** Whether two recorded names can be one street's. Either may leave out its type or direction, but not give another. */
export function mayNameOneStreet(a: string, b: string): boolean {
  const agree = (one: StreetName, other: StreetName): boolean =>
    one.keys.at(-1) === other.keys.at(-1) &&
    (!one.direction || !other.direction || one.direction === other.direction) &&
    (!one.type || !other.type || sameType(one.type, other.type));
  return a === b || streetNamesOf(a).some((one) => streetNamesOf(b).some((other) => agree(one, other)));
}

/** Whether two finds are one thing: held by two datasets, or mapped both as a point and as a building. */
function isSame(a: Found, b: Found): boolean {
  if (a.layer !== b.layer || a.address?.label !== b.address?.label) return false;
  if (a.sourceId === b.sourceId && a.place.source === b.place.source)
    return a.place.name === b.place.name || a.layer !== 'street';
  if (a.layer === 'locality' || a.layer === 'region') return false;
  if (a.layer === 'postalcode') return a.place.name === b.place.name;
  const apart = distance(a.point, b.point);
  if (a.layer === 'intersection') return apart < SAME_BUILDING;
  if (a.layer === 'address') {
    const within = SAME_BUILDING + 2 * Math.max(a.uncertainty, b.uncertainty) - 2 * POINT_UNCERTAINTY;
    return apart < within && mayNameOneStreet(a.place.name, b.place.name);
  }
  const touch = apart < a.place.radius + b.place.radius + (a.layer === 'street' ? 1_000 : SAME_POI);
  if (!touch) return false;
  if (a.layer === 'street')
    return a.place.city === b.place.city && identityOf(a.place.name) === identityOf(b.place.name);
  const kindsAgree = a.place.category === b.place.category || !a.place.category || !b.place.category;
  const keys = spellingsOf(a.place).map(keyOfName);
  return kindsAgree && spellingsOf(b.place).some((name) => keys.includes(keyOfName(name)));
}

/** Two sources' records of one thing, as one: the better point, the official name, and all that either knows. */
function merged(kept: Found, other: Found): Found {
  if (kept.address && other.address) {
    const better = other.uncertainty < kept.uncertainty ? other : kept;
    const postcode = kept.address.postcode ?? other.address.postcode;
    return {
      ...better,
      area: kept.area,
      address: { ...kept.address, postcode, interpolated: kept.address.interpolated && other.address.interpolated },
    };
  }
  if (kept.place.source === other.place.source || kept.layer === 'intersection') return kept;
  const [main, lesser] = other.place.source === 'nrcan_cgndb' ? [other, kept] : [kept, other];
  const names = lesser.place.names ? { ...lesser.place.names, ...main.place.names } : main.place.names;
  return { ...main, place: { ...main.place, names, category: main.place.category ?? lesser.place.category } };
}

/** Each thing once, in the place of its first mention, up to a limit. */
export function distinct<T extends { found: Found }>(items: readonly T[], limit: number): T[] {
  const kept: T[] = [];
  for (const item of items) {
    const at = kept.findIndex((other) => isSame(other.found, item.found));
    const same = kept[at];
    if (same) kept[at] = { ...same, found: merged(same.found, item.found) };
    else if (kept.length === limit) break;
    else kept.push(item);
  }
  return kept;
}
