import type { Civic } from './civic-number';
import type { Reading } from './reading';
import { isDirection, isStreetType } from './street-name';
import { setOf } from './vocabulary/table';
import { CROSSING_OPENERS, CROSSING_WORDS, NUMBER_WORDS, UNIT_WORDS, UNNUMBERED_UNITS } from './vocabulary/words';
import type { Token } from './words';

const numberWords = NUMBER_WORDS.split(' ');
const unitWords = setOf(UNIT_WORDS);
const unnumberedUnits = setOf(UNNUMBERED_UNITS);
export const crossingWords = setOf(CROSSING_WORDS);
const crossingOpeners = setOf(CROSSING_OPENERS);

export const CIVIC = /^(\d{1,6})([a-z]?)$/;
const UNIT = /^(?:[a-z]{0,2}\d{1,5}[a-z]?|[a-z])$/;
const DASH = /[-–—/]/;

function isUnit(token: Token | undefined): token is Token {
  return token !== undefined && UNIT.test(token.folded);
}

function withUnit(reading: Reading, unit: string, name: Token[], factor = 1): Reading {
  return { ...reading, name, unit: unit.toUpperCase(), prior: reading.prior * factor };
}

/** The unit that starts at a token, as "12" or "401-S", and how many tokens it is. */
function unitAt(name: Token[], at: number): [unit: string, length: number] | undefined {
  const [first, second] = [name[at], name[at + 1]];
  if (first && unnumberedUnits.has(first.folded)) return [first.folded, 1];
  if (!isUnit(first)) return undefined;
  const hasWing = second?.gap === '-' && /^[a-z]$/.test(second.folded);
  return hasWing ? [`${first.folded}-${second.folded}`, 2] : [first.folded, 1];
}

/** Units that announce themselves, wherever they stand: "Apt 5", "bureau 20", "#12", "BSMT". */
export function readMarkedUnit(reading: Reading): Reading[] {
  const { name } = reading;
  for (const [at, token] of name.entries()) {
    const [unit, length] = (unitWords.has(token.folded) && unitAt(name, at + 1)) || [];
    // "Local 75" may be the name of a bar.
    if (unit && length)
      return [withUnit(reading, unit, name.toSpliced(at, length + 1)), { ...reading, prior: reading.prior * 0.9 }];
  }
  const isLeading = unnumberedUnits.has(name[0]?.folded ?? '') && CIVIC.test(name[1]?.folded ?? '');
  const at = isLeading ? 0 : name.findIndex((token) => token.gap.includes('#') && isUnit(token));
  const [unit, length] = unitAt(name, at) ?? [];
  // "#123 Main St" and "Hwy #7" have no unit.
  return unit && length ? [withUnit(reading, unit, name.toSpliced(at, length)), reading] : [reading];
}

/** Readings that take the first token for the civic number. */
function civicFirst(reading: Reading, tokens: Token[]): Reading[] {
  const [first, second, third] = tokens;
  const spelt = numberWords.indexOf(first?.folded ?? '') + 1;
  const match = CIVIC.exec(spelt > 0 ? String(spelt) : (first?.folded ?? ''));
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
  if (isUnit(first) && second && name.length > 2 && CIVIC.test(second.folded)) {
    const dashed = DASH.test(second.gap);
    const factor = dashed || reading.unit === first.folded.toUpperCase() ? 1 : 0.96;
    numbered.push(...civicFirst(withUnit(reading, reading.unit ?? first.folded, name, factor), name.slice(1)));
    // French sets thousands apart: "12 990".
    if (!second.gap && /^\d{1,2} \d{3}$/.test(`${first.folded} ${second.folded}`)) {
      numbered.push(
        ...civicFirst({ ...reading, prior: reading.prior * 0.94 }, [
          { ...first, folded: first.folded + second.folded },
          ...name.slice(2),
        ]),
      );
    }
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
  if (reading.unit || !previous || !last) return [reading];
  if (!/[,-]/.test(last.gap) && !(endsStreet(previous) && reading.name.length > 2)) return [reading];
  if (!unnumberedUnits.has(last.folded) && !(isUnit(last) && !isDirection(last.word))) return [reading];
  return [reading, withUnit(reading, last.folded, reading.name.slice(0, -1), 0.94)];
}

export function readCrossing(reading: Reading): Reading[] {
  if (reading.civic || reading.name.length < 2) return [reading];
  const readings = [reading];
  const opening = /^(?:corner|intersection|coin|angle|at|au|a)$/.test(reading.name[0]?.folded ?? '');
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

export function endsStreet(token: Token): boolean {
  return isStreetType(token.word) || isDirection(token.word);
}
