import { withCapitals } from '@/lib/address/city-name';
import { newPlace, type Place, spellingsOf } from '@/lib/address/place';
import { streetIdentity } from '@/lib/address/street-name';
import { getOrCreate, minBy, unique } from '@/lib/collections';
import { type Box, boxCentre, boxesOverlap, boxOf, boxUnion, nearestInBox, padBox } from '@/lib/geo/box';
import { nearestOnLine } from '@/lib/geo/line';
import { distance, type Point, roundDegrees } from '@/lib/geo/point';
import type { Location } from './locator';
import type { Named, StreetRecord } from './records';

/** Stretches with one name, in one city, that lie farther apart than this are different streets. */
const WIDEST_GAP = 1_500;
/** Addresses are sparser than the roads that they stand on. */
const ADDRESS_REACH = 3_000;

interface Street {
  id: number;
  box: Box;
  location: Location;
  sourceId: string;
  /** Each form of the name, with the number of stretches that carry it. */
  forms: [name: string, count: number][];
  names: Named['names'];
  aliases: string[];
  /** The place on the street that is nearest to the middle of its box. */
  point: Point | undefined;
  hasShape: boolean;
}

function countForm(street: Street, name: string): void {
  const form = street.forms.find(([known]) => known === name);
  if (form) form[1]++;
  else street.forms = street.forms.concat([[name, 1]]);
}

function isEarlier(a: string, b: string): boolean {
  return a.length < b.length || (a.length === b.length && a < b);
}

/**
 * Merges a dataset's road stretches into streets and finds each address its street. Every stretch is first
 * outlined, which settles the streets, and only then placed.
 */
export class StreetBook {
  /** By city, then by what the name stands for. */
  private readonly groups = new Map<string, Map<string, Street[]>>();
  private readonly identities = new Map<string, string>();

  constructor(
    private readonly source: string,
    private readonly nextId: () => number,
  ) {}

  outline({ name, line, sourceId }: StreetRecord, location: Location): void {
    const group = this.groupOf(name, location);
    let box = boxOf(line);
    for (let at = 0; at >= 0; ) {
      const reach = padBox(box, WIDEST_GAP);
      at = group.findIndex((street) => boxesOverlap(street.box, reach));
      if (at >= 0) for (const street of group.splice(at, 1)) box = boxUnion(box, street.box);
    }
    group.push(this.newStreet(box, location, sourceId));
  }

  /** Returns the id of the stretch's street. */
  placeStretch(record: StreetRecord, location: Location): number {
    const street = this.streetAt(record.name, record.line[0] ?? [0, 0], location, record.sourceId);
    street.hasShape = true;
    countForm(street, record.name);
    if (record.names) street.names = { ...record.names, ...street.names };
    if (record.names || record.aliases) street.aliases = unique([...street.aliases, ...spellingsOf(record)]);
    if (isEarlier(record.sourceId, street.sourceId)) street.sourceId = record.sourceId;
    this.offerPoint(street, nearestOnLine(record.line, boxCentre(street.box)));
    return street.id;
  }

  /** Returns the id of the address's street, which is made if no road of that name is near. */
  placeAddress(name: string, point: Point, location: Location, sourceId: string, alias?: string): number {
    const street = this.streetAt(name, point, location, sourceId);
    if (alias && !street.aliases.includes(alias)) street.aliases.push(alias);
    if (location.areas?.some((area) => !street.location.areas?.includes(area)))
      street.location = { ...street.location, areas: unique([...(street.location.areas ?? []), ...location.areas]) };
    if (!street.hasShape) {
      countForm(street, name);
      street.box = boxUnion(street.box, [...point, ...point]);
      this.offerPoint(street, point);
    }
    return street.id;
  }

  *places(): Generator<[id: number, place: Place]> {
    for (const group of [...this.groups.values()].flatMap((inCity) => [...inCity.values()])) {
      for (const { id, box, location, sourceId, forms, names, aliases, point = boxCentre(box) } of group) {
        const commonest = minBy(forms, ([, count]) => -count)?.[0] ?? '';
        const shown = new Set([commonest, ...Object.values(names ?? {})]);
        const others = unique([...forms.map(([name]) => name), ...aliases]).filter((alias) => !shown.has(alias));
        const place = newPlace({
          layer: 'street',
          source: this.source,
          sourceId,
          name: withCapitals(commonest),
          names,
          aliases: others.length > 0 ? others : null,
          lng: roundDegrees(point[0]),
          lat: roundDegrees(point[1]),
          radius: Math.round(distance([box[0], box[1]], [box[2], box[3]]) / 2),
          ...location,
        });
        yield [id, place];
      }
    }
  }

  private groupOf(name: string, { city, region }: Location): Street[] {
    const identity = getOrCreate(this.identities, name, () => streetIdentity(name));
    return getOrCreate(
      getOrCreate(this.groups, `${city}|${region}`, () => new Map<string, Street[]>()),
      identity,
      () => [],
    );
  }

  private streetAt(name: string, point: Point, location: Location, sourceId: string): Street {
    const group = this.groupOf(name, location);
    const away = (street: Street): number => distance(point, nearestInBox(street.box, point));
    let street = minBy(group, away);
    if (!street || away(street) > ADDRESS_REACH) {
      street = this.newStreet([...point, ...point], location, sourceId);
      group.push(street);
    }
    street.id ||= this.nextId();
    return street;
  }

  private newStreet(box: Box, location: Location, sourceId: string): Street {
    return { id: 0, box, location, sourceId, forms: [], names: null, aliases: [], point: undefined, hasShape: false };
  }

  private offerPoint(street: Street, point: Point): void {
    const centre = boxCentre(street.box);
    if (!street.point || distance(point, centre) < distance(street.point, centre)) street.point = point;
  }
}
