const BASE = 0x01000193;
const ALPHABET = Array.from('abcdefghijklmnopqrstuvwxyz', (letter) => letter.charCodeAt(0));

/** A polynomial hash, so that the hash of a one-letter edit follows from those of its two ends. */
export function hashOf(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, BASE) + text.charCodeAt(i)) | 0;
  return hash;
}

/** The stored form of a lexicon: pairs of hash and count, as little-endian 32-bit integers. */
export function packCounts(counts: Map<number, number>): Buffer {
  const bytes = Buffer.allocUnsafe(counts.size * 8);
  let offset = 0;
  for (const [hash, count] of counts) offset = bytes.writeInt32LE(count, bytes.writeInt32LE(hash, offset));
  return bytes;
}

/**
 * Knows how often each search key occurs, at sixteen bytes a key. It lets a search try every one-letter edit
 * of a name without making any of them. Hashes can collide, so a yes is only very likely.
 */
export class Lexicon {
  private readonly slots: Int32Array;
  private readonly shift: number;

  constructor(packed: readonly Buffer[]) {
    const entries = packed.reduce((sum, bytes) => sum + bytes.length / 8, 0);
    const bits = Math.ceil(Math.log2(entries * 2 + 2));
    this.slots = new Int32Array(2 << bits);
    this.shift = 32 - bits;
    for (const bytes of packed) {
      for (let offset = 0; offset < bytes.length; offset += 8) {
        const hash = bytes.readInt32LE(offset);
        const slot = this.slotOf(hash);
        this.slots[slot] = hash;
        this.slots[slot + 1] = (this.slots[slot + 1] ?? 0) + bytes.readInt32LE(offset + 4);
      }
    }
  }

  static of(words: Iterable<string>): Lexicon {
    return new Lexicon([packCounts(new Map(Array.from(words, (word) => [hashOf(word), 1])))]);
  }

  count(key: string): number {
    return this.countOf(hashOf(key));
  }

  /** Known keys that differ by one letter added, lost, changed or swapped. The first `fixed` characters stay. */
  neighbours(key: string, fixed = 0): string[] {
    const found = new Set<string>();
    const length = key.length;
    // tails[i] is the hash of the key from i on; powers[i] is the weight of the character just before i.
    const tails = new Array<number>(length + 2).fill(0);
    const powers = new Array<number>(length + 2).fill(1);
    for (let i = length - 1; i >= 0; i--) {
      const power = powers[i + 1] ?? 1;
      tails[i] = (Math.imul(key.charCodeAt(i), power) + (tails[i + 1] ?? 0)) | 0;
      powers[i] = Math.imul(power, BASE);
    }
    const has = (head: number, tailAt: number): boolean =>
      this.countOf((Math.imul(head, powers[tailAt] ?? 1) + (tails[tailAt] ?? 0)) | 0) > 0;
    const keep = (at: number, middle: string, tailAt: number): void => {
      found.add(key.slice(0, at) + middle + key.slice(tailAt));
    };

    for (let at = fixed, head = hashOf(key.slice(0, fixed)); at <= length; at++) {
      const shifted = Math.imul(head, BASE);
      const here = key.charCodeAt(at);
      // A changed digit is another street, not a slip.
      const isLetter = at < length && here > 57;
      for (const letter of ALPHABET) {
        if (has((shifted + letter) | 0, at)) keep(at, String.fromCharCode(letter), at);
        if (isLetter && has((shifted + letter) | 0, at + 1)) keep(at, String.fromCharCode(letter), at + 1);
      }
      if (isLetter && has(head, at + 1)) keep(at, '', at + 1);
      if (isLetter && at + 1 < length) {
        const swapped = (Math.imul((shifted + key.charCodeAt(at + 1)) | 0, BASE) + here) | 0;
        if (has(swapped, at + 2)) keep(at, key.charAt(at + 1) + key.charAt(at), at + 2);
      }
      head = (shifted + here) | 0;
    }
    found.delete(key);
    return [...found];
  }

  private countOf(hash: number): number {
    return this.slots[this.slotOf(hash) + 1] ?? 0;
  }

  private slotOf(hash: number): number {
    const { slots } = this;
    let slot = (Math.imul(hash, 0x9e3779b1) >>> this.shift) * 2;
    while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & (slots.length - 1);
    return slot;
  }
}
