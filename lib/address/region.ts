import { PROVINCE_CODES, PROVINCES, type ProvinceCode } from '@/lib/geo/provinces';
import { keysOf, nameKey, wordsOf } from './words';

const regions = new Map(
  PROVINCE_CODES.flatMap((code) => {
    const { names, aliases } = PROVINCES[code];
    return [code, ...Object.values(names), ...aliases]
      .flatMap((name) => keysOf(wordsOf(name)))
      .map((key): [string, ProvinceCode] => [key, code]);
  }),
);

export function regionOfKey(key: string): ProvinceCode | undefined {
  return regions.get(key);
}

/** A province or territory by its code, its English or French name, or an old abbreviation. */
export function parseRegion(text: string): ProvinceCode | undefined {
  return regions.get(nameKey(text.replace(/^CA-/i, '')));
}
