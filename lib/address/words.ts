import { ENGLISH_TYPES, LEADING_TYPES } from './vocabulary/street-types';
import { headsOf, rowsOf, setOf } from './vocabulary/table';
import { PARTICLES, PHRASES, SPELLINGS } from './vocabulary/words';

export interface Token {
  /** As typed. */
  text: string;
  /** Lower case, without marks. */
  folded: string;
  /** One spelling for all that mean the same: "Ave" is "avenue", "1re" is "1". */
  word: string;
  /** The punctuation before it. */
  gap: string;
}

export const SPELLING = headsOf([ENGLISH_TYPES, LEADING_TYPES, SPELLINGS].map((table) => table.trim()).join('\n'));
const phrases = new Map(rowsOf(PHRASES).map(([word, ...parts]) => [parts.join(' '), word]));
const phraseOpeners = new Set(rowsOf(PHRASES).map((row) => row[1]));
const particles = setOf(PARTICLES);
const numberSigns = setOf('no number num numero');

const numberedRoads = new Map(Object.entries({ rr: 'rangeroad', cr: 'countyroad', tr: 'townshiproad' }));
const ROMAN = 'i ii iii iv v vi vii viii ix x xi xii xiii xiv xv'.split(' ');
const TENS = ['twenty', 'thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety'];
/** A space was missed: "123Main", "Hwy7", "Apt5". */
const RUN_TOGETHER =
  /(?<=\d)(?=\p{L}{3})(?!i?[eè][mr]e(?!\p{L}))|(?<=\p{L}{3})(?=\d)|(?<=\b[nsew])(?=\d+(?:st|nd|rd|th)\b)/giu;
const PLAIN = /^[a-z0-9]*$/;
const ORDINAL = /^(\d+)(?:st|nd|rd|th|e|er|re|ere|eme|ieme|ie|me)$/;
const TOKEN = /\b[dlDL]['’ʼ`](?=\p{L})|[\p{L}\p{N}][\p{L}\p{N}\p{M}'’‘`]*|[&@]/gu;
const INITIALS = /(?<![\p{L}\p{N}'’])\p{L}(?:\.\p{L}(?![\p{L}\p{N}]))+\.?/gu;

// Letters that Unicode does not decompose, most of them from Indigenous orthographies.
const PLAIN_LETTERS: Record<string, string> = {
  œ: 'oe',
  æ: 'ae',
  ß: 'ss',
  ø: 'o',
  ł: 'l',
  ɬ: 'l',
  ƚ: 'l',
  ⱡ: 'l',
  ƛ: 'tl',
  ə: 'e',
  ǝ: 'e',
  ɛ: 'e',
  ı: 'i',
  ɨ: 'i',
  ŋ: 'ng',
  ŧ: 't',
  ⱦ: 't',
  ⱥ: 'a',
  ȼ: 'c',
  đ: 'd',
  θ: 'th',
  χ: 'x',
  ɣ: 'g',
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (PLAIN.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/\p{M}|['’‘`ʼʻʹʔɁɂˀʕ]/gu, '')
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .toLowerCase();
}

export function startsWithDigit(word: string): boolean {
  const code = word.charCodeAt(0);
  return code >= 48 && code <= 57;
}

function wordFor(folded: string): string {
  if (folded === '&') return 'and';
  if (folded === '@') return 'at';
  if (startsWithDigit(folded)) return (ORDINAL.exec(folded)?.[1] ?? folded).replace(/^0+(?=\d)/, '');
  return SPELLING.get(folded) ?? folded;
}

/** The one word that two neighbouring tokens make, if they make one. */
function joined(previous: Token, token: Token): string | undefined {
  if (token.gap.includes(',')) return undefined;
  if (phraseOpeners.has(previous.word)) return phrases.get(`${previous.word} ${token.word}`);
  const tens = TENS.indexOf(previous.folded);
  if (tens >= 0 && /^[1-9]$/.test(token.word) && !startsWithDigit(token.folded)) return `${tens + 2}${token.word}`;
  if (!startsWithDigit(previous.word)) return undefined;
  return /^(?:th|nd|eme|ieme|ere)$/.test(token.folded) ? previous.word : undefined;
}

/** Some words mean a road only beside its number: "RR 230", "CR 2", "ON-7", "rang IV". */
function readNumberedRoad(before: Token | undefined, previous: Token, token: Token): void {
  const roman = /^(?:rang|concession)$/.test(previous.word) ? ROMAN.indexOf(token.folded) : -1;
  if (roman >= 0) token.word = String(roman + 1);
  if (!startsWithDigit(token.folded) || (before && !startsWithDigit(before.folded) && !previous.gap)) return;
  const isHighway = token.gap === '-' && /^(?:ab|bc|mb|nb|nl|ns|on|pe|qc|sk)$/.test(previous.folded);
  previous.word = isHighway ? 'highway' : (numberedRoads.get(previous.folded) ?? previous.word);
}

export function tokenize(input: string): Token[] {
  const undotted = input.includes('.')
    ? input.replace(INITIALS, (initials) => `${initials.replaceAll('.', '')} `)
    : input;
  const text = /\d[^\s\d]{3}|[^\s\d]\d/.test(undotted) ? undotted.replace(RUN_TOGETHER, ' ') : undotted;
  const tokens: Token[] = [];
  let end = 0;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const folded = fold(match[0]);
    const token = { text: match[0], folded, word: wordFor(folded), gap: text.slice(end, match.index).trim() };
    end = TOKEN.lastIndex;
    if (!folded) continue;
    const previous = tokens.at(-1);
    if (previous) readNumberedRoad(tokens.at(-2), previous, token);
    const word = previous && joined(previous, token);
    if (previous && word) {
      Object.assign(previous, { word, text: `${previous.text} ${token.text}`, folded: previous.folded + folded });
    } else if (previous && numberSigns.has(previous.folded) && startsWithDigit(folded)) {
      tokens[tokens.length - 1] = { ...token, gap: `${previous.gap}#` };
    } else tokens.push(token);
  }
  return tokens;
}

export function respell(token: Token, folded: string): Token {
  return { ...token, folded, word: wordFor(folded) };
}

export function wordsOf(text: string): string[] {
  return tokenize(text).map((token) => token.word);
}

/** Words without spaces, so that "La Salle" is "LaSalle" and "96 A" is "96A". Two numbers stay apart. */
export function keyOf(words: readonly string[]): string {
  let key = '';
  for (const word of words) {
    if (word !== 'and') key += startsWithDigit(word) && startsWithDigit(key.slice(-1)) ? `-${word}` : word;
  }
  return key;
}

/** The words that people do not leave out. */
export function significant(words: readonly string[]): readonly string[] {
  const kept = words.filter((word) => word !== 'and' && !particles.has(word));
  return kept.length > 0 ? kept : words;
}

/** A name's keys, with its particles and without. */
export function keysOf(words: readonly string[]): string[] {
  const whole = keyOf(words);
  if (words.length === 1) return [whole];
  const short = keyOf(significant(words));
  return short === whole ? [whole] : [whole, short];
}

export function nameKey(name: string): string {
  return keyOf(wordsOf(name));
}
