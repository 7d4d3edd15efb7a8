import type { Civic } from './civic-number';
import { ignoring, type Reading } from './reading';
import { isDirection, isStreetType } from './street-name';
import { setOf } from './vocabulary/table';
import { CROSSING_OPENERS, CROSSING_WORDS, UNIT_WORDS, UNNUMBERED_UNITS } from './vocabulary/words';
import { startsWithDigit, type Token } from './words';

const unitWords = setOf(UNIT_WORDS);
const unnumberedUnits = setOf(UNNUMBERED_UNITS);
const crossingWords = setOf(CROSSING_WORDS);
const crossingOpeners = setOf(CROSSING_OPENERS);

const CIVIC = /^(\d{1,6})([a-z]?)$/;
const UNIT = /^(?:[a-z]{0,2}\d{1,5}[a-z]?|[a-z])$/;
const GLUED_UNIT = /^(?:apt|app|unit|suite|ste)(\d{1,5}[a-z]?)$/;
const DASH = /[-–—]/;

function isUnit(token: Token | undefined): token is Token {
  return token !== undefined && UNIT.test(token.folded);
}

function withUnit(reading: Reading, unit: string, name: Token[], factor = 1): Reading {
  return { ...reading, name, unit: unit.toUpperCase(), prior: reading.prior * factor };
}

/** Units that announce themselves, wherever they stand: "Apt 5", "bureau 20", "#12". */
export function readMarkedUnit(reading: Reading): Reading[] {
  const { name } = reading;
  for (const [at, token] of name.entries()) {
    const next = name[at + 1];
    const glued = GLUED_UNIT.exec(token.folded)?.[1];
    if (glued) return [withUnit(reading, glued, name.toSpliced(at, 1))];
    if (unitWords.has(token.folded) && isUnit(next)) {
      // "Local 75" may be the name of a bar.
      return [withUnit(reading, next.folded, name.toSpliced(at, 2)), { ...reading, prior: reading.prior * 0.9 }];
    }
  }
  const at = name.findIndex((token) => token.gap.includes('#') && isUnit(token));
  const marked = name[at];
  // "#123 Main St" and "Hwy #7" have no unit.
  return marked ? [withUnit(reading, marked.folded, name.toSpliced(at, 1)), reading] : [reading];
}

/** Readings that take the first token for the civic number. */
function civicFirst(reading: Reading, tokens: Token[]): Reading[] {
  const [first, second, third] = tokens;
  const match = CIVIC.exec(first?.folded ?? '');
  if (!first || !match || !second) return [];
  const number = Number(match[1]);
  const read = (suffix: string, name: Token[], factor: number): Reading => {
    const civic: Civic = { number, suffix: suffix.toUpperCase() };
    return { ...reading, civic, name, prior: reading.prior * factor };
  };
  const letter = match[2] ?? '';
  if (second.folded === '1' && third?.folded === '2' && third.gap === '/') return [read('1/2', tokens.slice(3), 1)];
  const readings = [read(letter, tokens.slice(1), 1)];
  if (isDirection(letter)) readings.push(read('', [{ ...first, text: letter, word: letter }, ...tokens.slice(1)], 0.9));
  if (!letter && third && /^[a-z]$/.test(second.folded)) {
    readings.push(read(second.folded, tokens.slice(2), isDirection(second.word) ? 0.85 : 0.98));
  }
  return readings;
}

export function readCivic(reading: Reading): Reading[] {
  const { name } = reading;
  const [first, second] = name;
  const numbered = civicFirst(reading, name);
  if (isUnit(first) && second && name.length > 2 && CIVIC.test(second.folded) && second.gap !== '/') {
    const dashed = DASH.test(second.gap);
    const factor = dashed || reading.unit === first.folded.toUpperCase() ? 1 : 0.96;
    numbered.push(...civicFirst(withUnit(reading, reading.unit ?? first.folded, name, factor), name.slice(1)));
    // A range such as "121-123", or an acreage filed under its lot number.
    numbered.push(...civicFirst({ ...reading, prior: reading.prior * 0.8 }, name.toSpliced(1, 1)));
  }
  const last = name.at(-1);
  if (last && name.length > 1 && CIVIC.test(last.folded) && numbered.length === 0) {
    numbered.push(...civicFirst({ ...reading, prior: reading.prior * 0.9 }, [last, ...name.slice(0, -1)]));
  }
  // A unit without a civic number means that the words were split wrongly.
  const plain = reading.unit ? { ...reading, prior: reading.prior * 0.7 } : reading;
  return [...numbered.flatMap(readTrailingUnit), plain];
}

function readTrailingUnit(reading: Reading): Reading[] {
  const [previous, last] = reading.name.slice(-2);
  if (reading.unit || !previous || !last || !endsStreet(previous) || reading.name.length < 3) return [reading];
  if (!unnumberedUnits.has(last.folded) && !(isUnit(last) && !isDirection(last.word))) return [reading];
  return [reading, withUnit(reading, last.folded, reading.name.slice(0, -1), 0.94)];
}

export function readCrossing(reading: Reading): Reading[] {
  if (reading.civic || reading.name.length < 2) return [reading];
  const readings = [reading];
  const opening = /^(?:corner|intersection|coin|angle|at|au)$/.test(reading.name[0]?.folded ?? '');
  const tokens = reading.name.slice(opening ? reading.name.findIndex(({ folded }) => !crossingOpeners.has(folded)) : 0);
  for (const [at, token] of tokens.entries()) {
    const joins = crossingWords.has(token.word);
    const cross = tokens.slice(joins ? at + 1 : at);
    if (at > 0 && cross.length > 0 && (joins || /[/+\\]/.test(token.gap))) {
      readings.push({ ...reading, name: tokens.slice(0, at), cross });
    }
  }
  return readings;
}

function endsStreet(token: Token): boolean {
  return isStreetType(token.word) || isDirection(token.word);
}

/** Drops what comes before the civic number, usually a person or a business. */
export function skipAddressee(reading: Reading): Reading[] {
  const readings = [reading];
  for (const [at, token] of reading.name.entries()) {
    const previous = reading.name[at - 1];
    const setApart = token.gap.includes(',');
    if (!previous || !(setApart || (startsWithDigit(token.folded) && !startsWithDigit(previous.folded)))) continue;
    // A street with no number must at least be in a named town, and not follow what looks like the address.
    if (
      !startsWithDigit(token.folded) &&
      (reading.towns.length === 0 || startsWithDigit(reading.name[0]?.folded ?? ''))
    )
      continue;
    const factor = !startsWithDigit(token.folded) ? 0.6 : setApart ? 0.96 : 0.92;
    readings.push(ignoring({ ...reading, name: reading.name.slice(at) }, reading.name.slice(0, at), factor));
  }
  return readings;
}

/** Drops what comes after the name, at places where a name can end. */
export function skipRemarks(reading: Reading): Reading[] {
  const readings = [reading];
  if (reading.cross) return readings;
  for (const [at, token] of reading.name.entries()) {
    const previous = reading.name[at - 1];
    if (!previous) continue;
    const setApart = /[,(]/.test(token.gap);
    const afterStreet = at > 1 && endsStreet(previous);
    const french = at > 1 && reading.civic && isStreetType(reading.name[0]?.word ?? '');
    if (!setApart && (endsStreet(token) || !(afterStreet || french))) continue;
    // With no town recognised, the words left out are likely to be a town that we do not know.
    const located = reading.towns.length > 0 || reading.postcode !== undefined;
    const factor = (located ? 0.93 : 0.55) * (setApart || afterStreet ? 1 : 0.6);
    readings.push(ignoring({ ...reading, name: reading.name.slice(0, at) }, reading.name.slice(at), factor));
  }
  return readings;
}
