import { removeNoise } from './noise';
import { extractPostcode } from './postcode';
import {
  endsInTown,
  type IsTown,
  readCountry,
  readFsa,
  readRegion,
  readTowns,
  readTownsLoosely,
} from './read-locality';
import { skipAddressee, skipRemarks } from './read-loosely';
import { readCivic, readCrossing, readMarkedUnit } from './read-street';
import type { Reading } from './reading';
import { respell, tokenize } from './words';

/** What the grammar needs to know of the data. */
export interface KnownWords {
  isTown: IsTown;
  /** Street types, directions and words of town names that are one slip of the hand away. */
  corrections: (folded: string) => string[];
}

type Stage = (reading: Reading) => Reading[];

/** Each stage multiplies the readings, so a long or strange text keeps only its most natural ones. */
const MOST_READINGS = 96;

/** What every reading starts with: the parts that are told by their own form. */
const FIRST_STAGES: Stage[] = [readFsa, readCountry, readMarkedUnit, readRegion];

function run(start: Reading[], stages: Stage[]): Reading[] {
  return stages.reduce((readings, stage) => {
    const next: Reading[] = [];
    for (const reading of readings) next.push(...stage(reading));
    return next.length > MOST_READINGS ? next.sort((a, b) => b.prior - a.prior).slice(0, MOST_READINGS) : next;
  }, start);
}

/** The text as one name, less its postal code and what is never part of an address. */
export function wholeReading(text: string): Reading {
  const cleaned = removeNoise(text);
  const { postcode, rest } = extractPostcode(cleaned.text);
  return {
    name: tokenize(rest),
    cross: undefined,
    civic: undefined,
    unit: undefined,
    towns: [],
    region: undefined,
    postcode,
    mailOnly: cleaned.mailOnly,
    ignored: cleaned.ignored,
    lossy: false,
    respelt: false,
    prior: 1,
  };
}

/** Readings that use every word as it is spelt. */
export function strictReadings(whole: Reading, { isTown }: KnownWords): Reading[] {
  return run([whole], [...FIRST_STAGES, (reading) => readTowns(reading, isTown), readCivic, readCrossing]);
}

/** Readings that correct one word. */
export function respeltReadings(whole: Reading, known: KnownWords): Reading[] {
  return whole.name.flatMap((token, at) =>
    known.corrections(token.folded).flatMap((correction) => {
      const name = whole.name.with(at, respell(token, correction));
      return strictReadings({ ...whole, name, respelt: true }, known);
    }),
  );
}

/** Readings that leave words out. */
export function lossyReadings(whole: Reading, { isTown }: KnownWords): Reading[] {
  return run(
    [whole],
    [
      ...FIRST_STAGES,
      (reading) => [...readTowns(reading, isTown), ...readTownsLoosely(reading, isTown)],
      skipAddressee,
      readCivic,
      readCrossing,
      // A town that was named is never a remark: the street may not be there.
      (reading) => (reading.towns.length === 0 && endsInTown(reading, isTown) ? [reading] : skipRemarks(reading)),
    ],
  ).filter((reading) => reading.lossy);
}
