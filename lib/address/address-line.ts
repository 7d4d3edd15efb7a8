import { minBy } from '@/lib/collections';
import type { ProvinceCode } from '@/lib/geo/provinces';
import { civicLabel } from './civic-number';
import { wholeReading } from './grammar';
import { readCountry, readRegion } from './read-locality';
import { readCivic, readMarkedUnit } from './read-street';
import type { Reading } from './reading';
import { isDirection, isStreetType } from './street-name';
import { startsWithDigit, type Token } from './words';

export interface AddressLine {
  housenumber: string;
  unit: string | null;
  street: string;
  city: string | null;
  region: ProvinceCode | null;
  postcode: string | null;
}

function textOf(tokens: Token[]): string {
  const joined = tokens.map(({ text, gap }) => (gap === '-' ? `-${text}` : ` ${text}`)).join('');
  return joined.replace(/^[- ]/, '').replace(/\b([dl]['’]) /gi, '$1');
}

/** The tokens up to the first comma, and those from there to the next. */
function byCommas(tokens: Token[]): [street: Token[], city: Token[]] {
  const [first = tokens.length, second] = tokens.flatMap(({ gap }, at) => (at > 0 && gap.includes(',') ? at : []));
  return [tokens.slice(0, first), tokens.slice(first, second)];
}

function plausibility({ name, unit, prior, region }: Reading): number {
  const [street] = byCommas(name);
  const isName = ({ word }: Token): boolean =>
    startsWithDigit(word) || (word.length > 1 && !isStreetType(word) && !isDirection(word));
  // "800-17 Ave SW" has no unit, since "Ave SW" is no street; "5-123 Main St" has, since "123 Main St" is none.
  const holdsCivic = /^\d+$/.test(street[0]?.folded ?? '') && street.slice(1).some(isName) && unit === undefined;
  const provinceIsApart = region && name.length > street.length;
  return (
    prior *
    (street.some(isName) && !street.every(({ folded }) => /^\d+$/.test(folded)) ? 1 : 0.5) *
    (holdsCivic ? 0.85 : 1) *
    (provinceIsApart ? 1.01 : region ? 0.9 : 1)
  );
}

/** Takes apart a record's one-line address. There is no index to consult, so the likeliest reading must do. */
export function parseAddressLine(text: string): AddressLine | undefined {
  const readings = readCountry(wholeReading(text)).flatMap(readMarkedUnit).flatMap(readRegion).flatMap(readCivic);
  // A number at the end is part of the name, as in "Highway 7".
  const numbered = readings.filter(
    ({ civic, name }) => civic && name.length > 0 && !text.trim().endsWith(` ${civic.number}`),
  );
  const best = minBy(numbered, (reading) => -plausibility(reading));
  if (!best?.civic) return undefined;
  const [street, city] = byCommas(best.name);
  const { unit = null, region = null, postcode = null } = best;
  return {
    housenumber: civicLabel(best.civic),
    unit,
    street: textOf(street),
    city: textOf(city) || null,
    region,
    postcode,
  };
}
