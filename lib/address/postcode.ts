// Where a digit belongs, the letter O is a zero that was typed wrong.
const POSTCODE =
  /(?<![\p{L}\d])([ABCEGHJ-NPRSTVXY]) ?([\dO]) ?([A-Z])[\s.-]{0,3}([\dO]) ?([A-Z]) ?([\dO])(?![\p{L}\d])/giu;

export function isFsa(text: string): boolean {
  return /^[ABCEGHJ-NPRSTVXY]\d[ABCEGHJ-NPRSTV-Z]$/i.test(text);
}

/** The last postal code in a text, written "K1A 0A9", and the text without it. */
export function extractPostcode(text: string): { postcode: string | undefined; rest: string } {
  let found: RegExpExecArray | undefined;
  POSTCODE.lastIndex = 0;
  for (let match = POSTCODE.exec(text); match; match = POSTCODE.exec(text)) {
    // With fewer than two real digits it is a word, such as "Kokomo".
    if (/\d.*\d/.test(match[0])) found = match;
  }
  if (!found) return { postcode: undefined, rest: text };
  const code = found.slice(1).join('').toUpperCase().replaceAll('O', '0');
  return {
    postcode: `${code.slice(0, 3)} ${code.slice(3)}`,
    rest: `${text.slice(0, found.index)},${text.slice(found.index + found[0].length)}`,
  };
}
