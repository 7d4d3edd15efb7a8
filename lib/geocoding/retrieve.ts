import { KEY_KIND } from '@/lib/address/search-keys';
import { getOrCreate } from '@/lib/collections';
import { isLive, prepared } from '@/lib/db/prepared';
import type { Interpretation } from './interpretations';
import { ADDRESS_CELL, type AddressCell, type GeocodingContext, PLACE_COLUMNS, type PlaceRow } from './rows';
import { type SearchArea, type SearchOptions, searchAreas } from './search-area';

export interface Candidate {
  interpretation: Interpretation;
  row: PlaceRow;
  /** Those on this street with the number asked for. */
  addresses: AddressCell[] | null;
}

interface Probe {
  area: SearchArea;
  first: Interpretation;
  interpretations: Interpretation[];
}

const MOST_PROBES = 24;
/** A word as common as "lake" is not worth reading to its end. */
const MOST_TERMS_READ = 6_000;

type Probes = [keys: string[], masks: number[], numbers: number[], units: string[], takes: number[], areas: number[]];

// Each probe is a key within a box. `$7` holds seven numbers for each: the box, its centre, and the centre's pull.
const candidatesWhere = (keyCondition: string): string => `
  select probe.n::int as probe, ${PLACE_COLUMNS},
    case when probe.number >= 0 then (
      select json_agg(${ADDRESS_CELL}) from addresses a
      where a.dataset = p.dataset and a.street = p.id and a.number = probe.number and (a.at is not null or a.unit = probe.unit)
    ) end as addresses
  from rows from (unnest($2::text[]), unnest($3::int[]), unnest($4::int[]), unnest($5::text[]), unnest($6::int[]))
    with ordinality as probe(key, mask, number, unit, take, n)
  cross join lateral (
    select t.dataset, t.place from (
      select t.dataset, t.place, t.lng, t.lat, t.importance from terms t
      where ${keyCondition}
        and t.lng between ($7::real[])[probe.n * 7 - 6] and ($7::real[])[probe.n * 7 - 4]
        and t.lat between ($7::real[])[probe.n * 7 - 5] and ($7::real[])[probe.n * 7 - 3]
        and t.words & probe.mask = probe.mask and ${isLive('t')}
      limit ${MOST_TERMS_READ}
    ) t
    order by ($7::real[])[probe.n * 7]
      * (abs(t.lng - ($7::real[])[probe.n * 7 - 2]) * 0.7 + abs(t.lat - ($7::real[])[probe.n * 7 - 1])) - t.importance
    limit probe.take
  ) t
  cross join lateral (select * from places p where p.dataset = t.dataset and p.id = t.place limit 1) p
`;

type Row = PlaceRow & { probe: number; addresses: AddressCell[] | null };

const fetchByKey = prepared<Row, [number[], ...Probes]>(candidatesWhere('t.key = probe.key collate "C"'));
// A key that ends in a star stands for all that start with it.
const fetchByPrefix = prepared<Row, [number[], ...Probes]>(
  candidatesWhere(
    `t.key >= rtrim(probe.key, '*') collate "C" and t.key <= replace(probe.key, '*', '\u{10ffff}') collate "C"`,
  ),
);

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
      const id = `${key}|${interpretation.isPrefix}|${mask}|${reading.civic?.number}|${reading.unit}|${area.id}`;
      getOrCreate(byId, id, () => ({ area, first: interpretation, interpretations: [] })).interpretations.push(
        interpretation,
      );
    }
  }
  const probes = [...byId.values()].slice(0, MOST_PROBES);
  if (probes.length === 0) return [];

  // A street's key leaves out its type and direction, so more of them must be seen to find the right one.
  const isFiltered = options.region !== undefined || options.layers !== undefined;
  const take = ({ key, isPrefix, unfinished, reading }: Interpretation): number => {
    if (isPrefix ? reading.civic : unfinished) return options.limit + 60;
    return options.limit + ((key.startsWith(KEY_KIND.street) && !isPrefix) || isFiltered ? 30 : 8);
  };
  const rows = await (probes.some(({ first }) => first.isPrefix) ? fetchByPrefix : fetchByKey)(
    db,
    catalog.datasetIds,
    probes.map(({ first }) => (first.isPrefix ? `${first.key}*` : first.key)),
    probes.map(({ first }) => first.mask),
    probes.map(({ first }) => first.reading.civic?.number ?? -1),
    probes.map(({ first }) => first.reading.unit ?? ''),
    probes.map(({ first }) => take(first)),
    probes.flatMap(({ area }) => [...area.box, ...(area.centre ? [...area.centre, 2] : [0, 0, 0])]),
  );
  const candidates: Candidate[] = [];
  for (const row of rows) {
    for (const interpretation of probes[row.probe - 1]?.interpretations ?? []) {
      candidates.push({ interpretation, row, addresses: row.addresses });
    }
  }
  return candidates;
}
