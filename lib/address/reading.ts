import type { ProvinceCode } from '@/lib/geo/provinces';
import type { Civic } from './civic-number';
import type { Token } from './words';

/** One way to understand a query. The grammar offers several and the index chooses. */
export interface Reading {
  /** The words that name a street or a place. Empty when only a town, province or postal code is asked for. */
  name: Token[];
  /** The second street of an intersection. */
  cross: Token[] | undefined;
  civic: Civic | undefined;
  unit: string | undefined;
  /** Keys of the towns named, the smallest first: a neighbourhood, then its city. */
  towns: string[];
  region: ProvinceCode | undefined;
  /** The province's name is also a city's. */
  regionIsACity?: boolean;
  /** A whole code or an FSA. */
  postcode: string | undefined;
  mailOnly: boolean;
  ignored: string[];
  /** Words were left out that may have mattered. */
  lossy: boolean;
  /** A word was corrected. */
  respelt: boolean;
  /** How natural this reading is, up to 1, before any data is consulted. */
  prior: number;
}

/** The reading that leaves these tokens out. */
export function ignoring(reading: Reading, tokens: Token[], factor: number): Reading {
  if (tokens.length === 0) return reading;
  const ignored = [...reading.ignored, ...tokens.map((token) => token.text)];
  return { ...reading, ignored, lossy: true, prior: reading.prior * factor };
}
