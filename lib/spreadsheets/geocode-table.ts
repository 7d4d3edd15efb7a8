import type { Point } from '@/lib/geo/point';
import { inBatches } from '@/lib/geocoding/batch';
import type { GeocodeResult } from '@/lib/geocoding/result';
import type { GeocodingContext } from '@/lib/geocoding/rows';
import { LONGEST_QUERY } from '@/lib/geocoding/search';
import { searchParts } from '@/lib/geocoding/structured';
import { headerKey } from '@/lib/ingest/tables/columns';
import type { Row } from '@/lib/ingest/tables/table';
import { identify } from '@/lib/layers/identify';
import type { AddressColumns } from './address-columns';

export interface TableOptions {
  layers: string[];
  language?: string;
}

/** Why a row needs a second look, or that it does not. */
export type Verdict = 'good' | 'doubtful' | 'approximate' | 'not found' | 'no address';

export interface GeocodedRow extends Row {
  verdict: Verdict;
  match?: { point: Point; address: string; confidence: number | undefined };
}

const ADDED = [
  'longitude',
  'latitude',
  'matched_address',
  'match_type',
  'precision',
  'confidence',
  'uncertainty_m',
  'match_reasons',
  'needs_review',
];
const SURE_ENOUGH = 0.8;
const ROWS_AT_A_TIME = 512;

/** The header with the added columns, none of which takes a name that is there already. */
export function outputHeader(header: string[], layers: string[]): string[] {
  const all = [...header];
  const taken = new Set(header.map(headerKey));
  for (let name of [...ADDED, ...layers]) {
    while (taken.has(headerKey(name))) name = `unmap_${name}`;
    all.push(name);
    taken.add(headerKey(name));
  }
  return all;
}

function standardAddress({ name, layer, address = {} }: GeocodeResult): string {
  const { unit, housenumber, street, city, region, postcode } = address;
  const civic = housenumber && `${unit ? `${unit}-` : ''}${housenumber} ${street}`;
  const lines =
    layer === 'address' ? [civic, city] : layer === 'intersection' ? [name] : [name, civic, city !== name && city];
  return [...lines, layer !== 'region' && [region, postcode !== name && postcode].filter(Boolean).join(' ')]
    .filter(Boolean)
    .join(', ');
}

function verdictOf(result: GeocodeResult | undefined, hasStreet: boolean): Verdict {
  if (!result) return 'not found';
  if (hasStreet && result.precision !== 'point' && result.precision !== 'interpolated') return 'approximate';
  return (result.confidence ?? 0) >= SURE_ENOUGH ? 'good' : 'doubtful';
}

/** Every row in its order, with its point, its standard address and how well it matched. */
export async function* geocodeTable(
  context: () => Promise<GeocodingContext>,
  table: { rows: () => AsyncIterable<Row[]> | Iterable<Row[]> },
  { partsOf, hasStreet }: AddressColumns,
  { layers, language }: TableOptions,
): AsyncGenerator<GeocodedRow[]> {
  async function geocodeRow({ number, cells }: Row): Promise<GeocodedRow> {
    const parts = partsOf(cells);
    const length = Object.values(parts).join('').length;
    const current = await context();
    const [result] =
      length > 0 && length <= LONGEST_QUERY ? await searchParts(current, parts, { limit: 1, language }) : [];
    const verdict = length === 0 ? 'no address' : verdictOf(result, hasStreet);
    const review = verdict === 'good' ? '' : verdict;
    if (!result)
      return {
        number,
        verdict,
        cells: [...cells, '', '', '', 'none', '', '', '', '', review, ...layers.map(() => '')],
      };

    const { lng, lat, match_type, precision, confidence, uncertainty_m, match_reasons } = result;
    // The middle of a town says nothing of which ward an address is in.
    const isLocated = precision !== 'locality' && precision !== 'region';
    const asked = layers.filter(
      (layer) => isLocated || layer === 'provinces' || (layer === 'municipalities' && precision !== 'region'),
    );
    const hits = asked.length > 0 ? await identify(current.db, current.catalog, [lng, lat], asked, false) : [];
    const areas = layers.map((id) =>
      hits
        .filter(({ layer }) => layer === id)
        .map(({ name }) => name)
        .join('; '),
    );
    const address = standardAddress(result);
    const added = [
      lng,
      lat,
      address,
      match_type,
      precision,
      confidence,
      uncertainty_m,
      match_reasons?.join(' '),
      review,
    ];
    return {
      number,
      verdict,
      match: { point: [lng, lat], address, confidence },
      cells: [...cells, ...added.map((value) => String(value ?? '')), ...areas],
    };
  }

  for await (const rows of table.rows()) {
    for (let start = 0; start < rows.length; start += ROWS_AT_A_TIME)
      yield inBatches(rows.slice(start, start + ROWS_AT_A_TIME), geocodeRow);
  }
}
