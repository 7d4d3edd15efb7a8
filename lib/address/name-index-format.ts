// How a name index is laid out, in the database and in memory. Canada has over four million terms, so each is kept small.

/** Raise it when the layout, the keys or the importances change: stored indexes are then made again. */
export const NAME_INDEX_VERSION = 3;

/** Points are rounded down to a grid of about 100 m, from a corner to the south-west of Canada. */
export const CELLS_A_DEGREE = 700;
export const IMPORTANCE_STEPS = 255;

const within16Bits = (value: number): number => Math.max(0, Math.min(0xffff, Math.floor(value)));

export const gridX = (lng: number): number => within16Bits((lng + 142) * CELLS_A_DEGREE);
export const gridY = (lat: number): number => within16Bits((lat - 40) * CELLS_A_DEGREE);
/** The few numbers that are higher all count as one. */
export const shortNumber = (civic: number): number => Math.min(civic, 0xfffe);

/** A key's UTF-8, one byte to a character, so that strings sort as the stored bytes do. */
export function asBytes(key: string): string {
  return Buffer.from(key).toString('latin1');
}

type Sizes = [keys: number, terms: number, letters: number];

export function emptyIndex([keys, terms, letters]: Sizes): ArrayBuffer {
  const buffer = new ArrayBuffer(12 + (keys + 1) * 8 + terms * 18 + letters);
  new Int32Array(buffer, 0, 3).set([keys, terms, letters]);
  return buffer;
}

/** A term is a place under one of its keys. Terms are in the order of their keys. */
export function columnsOf(buffer: ArrayBuffer) {
  const [keys = 0, terms = 0, letters = 0] = new Int32Array(buffer, 0, 3);
  let offset = 12;
  const next = <T extends ArrayBufferView>(
    View: new (b: ArrayBuffer, at: number, n: number) => T,
    length: number,
  ): T => {
    const view = new View(buffer, offset, length);
    offset += view.byteLength;
    return view;
  };
  return {
    /** By key, where its letters and its terms start. One more entry ends the last key. */
    firstLetter: next(Int32Array, keys + 1),
    firstTerm: next(Int32Array, keys + 1),
    place: next(Int32Array, terms),
    bits: next(Int32Array, terms),
    x: next(Uint16Array, terms),
    y: next(Uint16Array, terms),
    /** A street's lowest civic number, and one more than its highest. By term, so that a scan reads them in order. */
    lowest: next(Uint16Array, terms),
    beyond: next(Uint16Array, terms),
    importance: next(Uint8Array, terms),
    /** By term, without the letter that tells the key's kind. */
    keyLength: next(Uint8Array, terms),
    letters: next(Uint8Array, letters),
  };
}
