import { join } from 'node:path';
import { recordedCivics } from '@/lib/address/civic-number';
import { isResident, type Place } from '@/lib/address/place';
import { type Box, boxUnion } from '@/lib/geo/box';
import type { Country } from '@/lib/geo/country';
import type { Point } from '@/lib/geo/point';
import { pointInside } from '@/lib/geo/polygon';
import { type Ballot, BallotBox } from './city-votes';
import type { AddressRecord, AreaRecord, DataRecord, RecordStream, StreetRecord } from './records';
import { GroupedSpool, Spool } from './spool';

/** A first look at a dataset. No record can be given its city until all of this is known. */
export interface Survey {
  /** Localities, provinces and postal areas. */
  settled: Place[];
  /** Municipalities and provinces. */
  boundaries: AreaRecord[];
  ballots: Ballot[];
  /** The other places that records say they are in, such as postal towns. */
  mentions: Ballot[];
  streets: Spool<StreetRecord>;
  /** By street, since the database takes rows far faster in the order of its indexes. */
  addresses: GroupedSpool<AddressRecord>;
  others: Spool<Exclude<DataRecord, StreetRecord | AddressRecord>>;
  /** Nothing if no record is in Canada. */
  extent: Box | undefined;
  outsideCanada: number;
  /** Addresses whose house number is no number. */
  unnumbered: number;
}

export function pointOf(record: DataRecord): Point {
  if (record.kind === 'place') return [record.place.lng, record.place.lat];
  if (record.kind === 'address') return record.point;
  if (record.kind === 'area') return pointInside(record.polygons[0] ?? []);
  const middle = record.line.length / 2;
  const [a = [0, 0], b = a] = record.line.slice(Math.ceil(middle) - 1, Math.floor(middle) + 1);
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

export async function survey(records: RecordStream, country: Country, scratch: string): Promise<Survey> {
  const [ballotBox, mentions] = [new BallotBox(400), new BallotBox(20)];
  const found: Omit<Survey, 'ballots' | 'mentions'> = {
    settled: [],
    boundaries: [],
    streets: new Spool(join(scratch, 'streets')),
    addresses: new GroupedSpool(join(scratch, 'addresses'), ({ street, city }) => `${street}|${city}`),
    others: new Spool(join(scratch, 'others')),
    extent: undefined,
    outsideCanada: 0,
    unnumbered: 0,
  };
  for await (const batch of records) {
    for (const record of batch) {
      const point = pointOf(record);
      const isProvince = record.kind === 'area' && record.layer === 'provinces';
      if (!isProvince && !country.contains(point)) {
        found.outsideCanada++;
        continue;
      }
      if (record.kind === 'address' && recordedCivics(record.housenumber).length === 0) {
        found.unnumbered++;
        continue;
      }
      found.extent = boxUnion(found.extent ?? [...point, ...point], [...point, ...point]);
      if (record.kind === 'address' && record.city) ballotBox.add(record.city, point);
      if (record.kind === 'address') for (const area of record.areas ?? []) mentions.add(area, point);
      if (record.kind === 'place' && record.place.layer === 'poi' && record.place.city && !record.place.street) {
        ballotBox.add(record.place.city, point);
      }
      if (record.kind === 'street') found.streets.add(record);
      else if (record.kind === 'address') found.addresses.add(record);
      else if (record.kind === 'place' && isResident(record.place)) found.settled.push(record.place);
      else if (record.kind === 'area' && (isProvince || record.layer === 'municipalities'))
        found.boundaries.push(record);
      else found.others.add(record);
    }
  }
  return { ...found, ballots: ballotBox.ballots(), mentions: mentions.ballots() };
}
