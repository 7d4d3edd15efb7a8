import { distance } from '@/lib/geo/point';
import { identityOf, keyOfName, streetNamesOf } from './name-cache';
import type { Found } from './result';

const SAME_BUILDING = 80;
const SAME_POI = 40;

function shareCore(a: string, b: string): boolean {
  return (
    a === b || streetNamesOf(a).some(({ keys }) => streetNamesOf(b).some((other) => other.keys.at(-1) === keys.at(-1)))
  );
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
    const within =
      SAME_BUILDING + (a.address?.interpolated || b.address?.interpolated ? a.uncertainty + b.uncertainty : 0);
    return apart < within && shareCore(a.place.name, b.place.name);
  }
  const touch = apart < a.place.radius + b.place.radius + (a.layer === 'street' ? 1_000 : SAME_POI);
  if (!touch) return false;
  if (a.layer === 'street')
    return a.place.city === b.place.city && identityOf(a.place.name) === identityOf(b.place.name);
  const kindsAgree = a.place.category === b.place.category || !a.place.category || !b.place.category;
  return kindsAgree && keyOfName(a.place.name) === keyOfName(b.place.name);
}

/** The first of each thing, up to a limit. */
export function distinct<T extends { found: Found }>(items: readonly T[], limit: number): T[] {
  const kept: T[] = [];
  for (const item of items) {
    if (kept.length === limit) break;
    if (!kept.some((other) => isSame(other.found, item.found))) kept.push(item);
  }
  return kept;
}
