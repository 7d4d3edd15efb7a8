import { CATEGORY_TABLE } from './vocabulary/categories';
import { nameKey } from './words';

export interface Category {
  id: string;
  names: { en: string; fr: string };
  osmTags: string[];
}

const byWord = new Map<string, Category[]>();

export const CATEGORIES: Category[] = CATEGORY_TABLE.trim()
  .split('\n')
  .map((line) => {
    const [id = '', en = '', fr = '', others = '', tags = ''] = line.split('|').map((cell) => cell.trim());
    const category = { id, names: { en, fr }, osmTags: tags.split(' ') };
    for (const word of [id, id.slice(id.indexOf('.') + 1), en, fr, ...others.split(', ')]) {
      const key = nameKey(word);
      if (key && key !== 'other' && !byWord.has(key)) byWord.set(key, [category]);
    }
    return category;
  });

for (const group of new Set(CATEGORIES.map(({ id }) => id.slice(0, id.indexOf('.'))))) {
  byWord.set(
    nameKey(group),
    CATEGORIES.filter(({ id }) => id.startsWith(`${group}.`)),
  );
}

/** The categories that an id, a group ("food") or an English or French word, singular or plural, stands for. */
export function findCategories(text: string): Category[] | undefined {
  const singulars = [text, text.replace(/ies\b/gi, 'y'), text.replace(/s\b/gi, ''), text.replace(/es\b/gi, '')];
  return singulars.map((singular) => byWord.get(nameKey(singular))).find(Boolean);
}
