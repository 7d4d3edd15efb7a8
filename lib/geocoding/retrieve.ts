import { findNames, type Hit, type NameIndex } from '@/lib/address/name-index';
import { formBits } from '@/lib/address/street-name';
import { getOrCreate } from '@/lib/collections';
import { PLACE_COLUMNS, type PlaceRow } from '@/lib/db/place-rows';
import { prepared } from '@/lib/db/prepared';
import type { Interpretation } from './interpretations';
import { ADDRESS_CELL, type AddressCell, type GeocodingContext } from './rows';
import { type SearchArea, type SearchOptions, searchAreas } from './search-area';

export interface Candidate {
  interpretation: Interpretation;
  row: PlaceRow;
  /** Those on this street with the number asked for. */
  addresses: AddressCell[] | null;
  spansNumber: boolean;
}

interface Probe {
  area: SearchArea;
  first: Interpretation;
  interpretations: Interpretation[];
}

const MOST_PROBES = 24;

type Wanted = [datasets: number[], places: number[], numbers: number[], units: string[]];

const fetchPlaces = prepared<PlaceRow & { n: number; addresses: AddressCell[] | null }, Wanted>(`
  select wanted.n::int, ${PLACE_COLUMNS},
    case when wanted.number >= 0 then (
      select json_agg(${ADDRESS_CELL}) from addresses a
      where a.dataset = p.dataset and a.street = p.id and a.number = wanted.number and (a.at is not null or a.unit = wanted.unit)
    ) end as addresses
  from unnest($1::int[], $2::int[], $3::int[], $4::text[]) with ordinality as wanted(dataset, id, number, unit, n)
  cross join lateral (select * from places p where p.dataset = wanted.dataset and p.id = wanted.id limit 1) p
`);

function hitsFor({ area, first, interpretations }: Probe, indexes: NameIndex[], options: SearchOptions): Hit[] {
  const { key, isPrefix = false, mask, reading, unfinished } = first;
  const { limit, region, layers } = options;
  // The index cannot tell these apart, so more must be seen: a name's other words, a layer, a crossing's street.
  const spare = unfinished && !isPrefix ? 60 : region || layers || reading.cross ? 30 : 8;
  return findNames(indexes, {
    key,
    isPrefix,
    mask,
    box: area.box,
    centre: area.centre,
    forms: interpretations.map(({ street, words }) => (street && !words ? formBits(street) : 0)),
    number: reading.civic?.number,
    // Two datasets may each hold every place.
    take: limit + Math.max(limit, spare),
  });
}

/** Fetches the candidates for every interpretation in one round trip. */
export async function retrieve(
  { db, catalog }: GeocodingContext,
  interpretations: Interpretation[],
  options: SearchOptions,
): Promise<Candidate[]> {
  const byId = new Map<string, Probe>();
  const likelihood = ({ reading, misspelt, words }: Interpretation): number =>
    reading.prior * (misspelt || words ? 0.8 : 1);
  for (const interpretation of interpretations.toSorted((a, b) => likelihood(b) - likelihood(a))) {
    const { reading, key, mask } = interpretation;
    for (const area of searchAreas(reading, options, catalog.gazetteer)) {
      const id = `${key}|${interpretation.isPrefix}|${mask}|${reading.civic?.number}|${reading.unit}|${!reading.cross}|${area.id}`;
      getOrCreate(byId, id, () => ({ area, first: interpretation, interpretations: [] })).interpretations.push(
        interpretation,
      );
    }
  }
  const wanted = new Map<string, { hit: Hit; number: number; unit: string; interpretations: Interpretation[] }>();
  for (const probe of [...byId.values()].slice(0, MOST_PROBES)) {
    const { civic, unit = '' } = probe.first.reading;
    for (const hit of hitsFor(probe, catalog.nameIndexes, options)) {
      const number = civic && hit.spansNumber ? civic.number : -1;
      const id = `${hit.dataset}|${hit.place}|${number}|${unit}`;
      const known = getOrCreate(wanted, id, () => ({ hit, number, unit, interpretations: [] })).interpretations;
      for (const interpretation of probe.interpretations)
        if (!known.includes(interpretation)) known.push(interpretation);
    }
  }
  if (wanted.size === 0) return [];

  const list = [...wanted.values()];
  const rows = await fetchPlaces(
    db,
    list.map(({ hit }) => hit.dataset),
    list.map(({ hit }) => hit.place),
    list.map(({ number }) => number),
    list.map(({ unit }) => unit),
  );
  const candidates: Candidate[] = [];
  for (const row of rows) {
    const { interpretations = [], number = -1 } = list[row.n - 1] ?? {};
    for (const interpretation of interpretations)
      candidates.push({ interpretation, row, addresses: row.addresses, spansNumber: number >= 0 });
  }
  return candidates;
}
