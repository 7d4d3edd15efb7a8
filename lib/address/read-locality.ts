import { isFsa } from './postcode';
import { crossingWords } from './read-street';
import { ignoring, type Reading } from './reading';
import { regionOfKey } from './region';
import { setOf } from './vocabulary/table';
import { TOWN_PREPOSITIONS } from './vocabulary/words';
import { keyOf, startsWithDigit, type Token } from './words';

export type IsTown = (key: string) => boolean;

const LONGEST_TOWN = 7;
const prepositions = setOf(TOWN_PREPOSITIONS);
const countryWords = setOf('canada ca can');
const TOWN_TITLE = /^(?:cityof|townof|villageof|townshipof|villede)$/;

function spanKey(tokens: Token[], start: number, end: number): string {
  return keyOf(tokens.slice(start, end).map((token) => token.word));
}

export function readCountry(reading: Reading): Reading[] {
  const last = reading.name.at(-1);
  if (!last || !countryWords.has(last.folded) || reading.name.length === 1) return [reading];
  const without = { ...reading, name: reading.name.slice(0, -1) };
  // "Air Canada" and "Bank of Canada" end in it too.
  return last.gap.includes(',') ? [without] : [without, reading];
}

export function readFsa(reading: Reading): Reading[] {
  const at = reading.postcode ? -1 : reading.name.findLastIndex((token) => isFsa(token.folded));
  if (at < 0) return [reading];
  return [{ ...reading, name: reading.name.toSpliced(at, 1), postcode: reading.name[at]?.folded.toUpperCase() }];
}

/** "Québec" is also a city and "Ontario" a street, so the province is always one reading among others. */
export function readRegion(reading: Reading): Reading[] {
  const { name } = reading;
  for (let start = Math.max(0, name.length - 5); start < name.length; start++) {
    const key = spanKey(name, start, name.length);
    const region = regionOfKey(key);
    if (region) return [{ ...reading, name: name.slice(0, start), region, regionIsACity: key === 'quebec' }, reading];
  }
  return [reading];
}

/** The tokens before a town's name, less "in" or "City of". */
function beforeTown(tokens: Token[], start: number): Token[][] {
  if (start >= 2 && TOWN_TITLE.test(spanKey(tokens, start - 2, start))) return [tokens.slice(0, start - 2)];
  const before = tokens.slice(0, start);
  return start >= 2 && prepositions.has(before.at(-1)?.folded ?? '') ? [before, before.slice(0, -1)] : [before];
}

function townsEndingAt(reading: Reading, end: number, isTown: IsTown): Reading[] {
  const readings: Reading[] = [];
  for (let start = end - 1; start >= Math.max(0, end - LONGEST_TOWN); start--) {
    const key = spanKey(reading.name, start, end);
    // "Vancouver" is not the town of "North Vancouver", nor "Royal" of "Mont-Royal".
    const splitsLonger = readings.at(-1);
    if (!isTown(key)) continue;
    if (splitsLonger && !reading.name[splitsLonger.name.length]?.gap.includes(',')) splitsLonger.prior *= 0.9;
    for (const name of beforeTown(reading.name, start)) {
      readings.push({ ...reading, name, towns: [key, ...reading.towns] });
    }
    if (reading.name[start]?.gap.includes(',')) break;
  }
  return readings;
}

/** In "82 Bond St at Dundas", Dundas is the cross street. */
export function endsInTown(reading: Reading, isTown: IsTown): boolean {
  return readRegion(reading).some((rest) =>
    townsEndingAt(rest, rest.name.length, isTown).some(({ name }) => !crossingWords.has(name.at(-1)?.word ?? '')),
  );
}

export function readTowns(reading: Reading, isTown: IsTown): Reading[] {
  const { name } = reading;
  const trailing = townsEndingAt(reading, name.length, isTown);
  const nested = trailing.flatMap((outer) =>
    townsEndingAt(outer, outer.name.length, isTown).map((inner) => ({ ...inner, prior: inner.prior * 0.98 })),
  );
  // With no other town named, "rue Cartier, Québec" is likelier the city's than Montréal's.
  const townless = reading.regionIsACity && name.length > 0 ? { ...reading, prior: reading.prior * 0.88 } : reading;
  const readings = [...trailing, ...nested, townless];
  for (let end = 1; end < Math.min(name.length, LONGEST_TOWN); end++) {
    const next = name[end];
    const key = spanKey(name, 0, end);
    if (!next || !isTown(key)) continue;
    const setApart = next.gap.includes(',') || startsWithDigit(next.folded);
    readings.push({ ...reading, name: name.slice(end), towns: [key], prior: reading.prior * (setApart ? 0.95 : 0.8) });
  }
  return readings;
}

/** Towns in the middle of the text, with the rest taken for a remark: "…, Vancouver BC, side door". */
export function readTownsLoosely(reading: Reading, isTown: IsTown): Reading[] {
  const readings: Reading[] = [];
  for (let end = reading.name.length - 1; end > 0; end--) {
    for (const inner of townsEndingAt(reading, end, isTown)) {
      let after = reading.name.slice(end);
      const length = [3, 2, 1].find((count) => count <= after.length && regionOfKey(spanKey(after, 0, count)));
      if (length) inner.region ??= regionOfKey(spanKey(after, 0, length));
      after = after.slice(length ?? 0).filter((token) => token.folded !== 'canada');
      const setApart = length !== undefined || /[,(–—-]/.test(after[0]?.gap ?? ',');
      // On its own, a town's name at the start of other words is rarely what was meant: "Victoria Hospital".
      const factor = inner.name.length === 0 ? (setApart ? 0.6 : 0.3) : setApart ? 0.93 : 0.85;
      readings.push(ignoring(inner, after, factor));
    }
  }
  return readings;
}
