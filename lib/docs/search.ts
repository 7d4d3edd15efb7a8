// Runs in the browser, for the search box and for WebMCP alike.
import MiniSearch from 'minisearch';
import { getOrCreate } from '@/lib/collections';
import { type Language, localPath } from './pages';

export interface Passage {
  url: string;
  page: string;
  /** Empty for the start of a page. */
  heading: string;
  text: string;
}

export type SearchHit = Omit<Passage, 'text'> & { excerpt: string };

/** Words that a question has, and that say nothing of its subject. */
const FILLERS = new Set(
  'a an and are can do does for how i in is it my of on the to what with au aux ce comment d de des du en est et j je l la le les mon ou pour qu que un une'.split(
    ' ',
  ),
);

const EXCERPT = { before: 40, length: 170 };

/** One letter for each letter, so that a position in it is a position in the text. */
const fold = (text: string): string =>
  text.replace(/[^ -~]/g, (letter) => letter.normalize('NFD').charAt(0)).toLowerCase();

function excerptOf(text: string, terms: string[]): string {
  const folded = fold(text);
  const first = Math.min(...terms.map((term) => folded.indexOf(term)).filter((at) => at >= 0));
  const start = first > EXCERPT.before && first < Infinity ? text.indexOf(' ', first - EXCERPT.before) + 1 : 0;
  return `${start > 0 ? '…' : ''}${text.slice(start, start + EXCERPT.length)}${start + EXCERPT.length < text.length ? '…' : ''}`;
}

type Searcher = (query: string, limit: number) => SearchHit[];

export function searcher(passages: Passage[]): Searcher {
  const index = new MiniSearch({
    fields: ['title', 'page', 'text'],
    processTerm: (term) =>
      FILLERS.has(term) ? null : term.replace(/(?<=...)(?:ies|y|s)$/, (ending) => (ending === 's' ? '' : 'i')),
    tokenize: (text) =>
      fold(text.normalize())
        .split(/[^\p{L}\p{N}]+/u)
        .filter(Boolean),
    searchOptions: {
      boost: { title: 5, page: 1.5 },
      prefix: (term) => term.length > 1,
    },
  });
  index.addAll(
    passages.map((passage, id) => ({
      id,
      title: passage.heading || `${passage.page} ${passage.text.split('. ', 1)[0]}`,
      ...passage,
    })),
  );
  return (query, limit) => {
    const exact = index.search(query, { combineWith: 'AND' });
    // A question has words that no page needs to have, and a word may be misspelt.
    const loose = (): typeof exact =>
      index.search(query, { fuzzy: (term) => (term.length > 4 && !/\d/.test(term) ? 0.2 : 0) });
    return (exact.length > 0 ? exact : loose()).slice(0, limit).flatMap(({ id, terms }) => {
      const passage = passages[id];
      return passage
        ? { url: passage.url, page: passage.page, heading: passage.heading, excerpt: excerptOf(passage.text, terms) }
        : [];
    });
  };
}

const searchers = new Map<Language, Promise<Searcher>>();

export async function searchManual(query: string, language: Language, limit: number): Promise<SearchHit[]> {
  const load = async (): Promise<Searcher> => searcher(await (await fetch(localPath('/search.json', language))).json());
  try {
    return (await getOrCreate(searchers, language, load))(query, limit);
  } catch (error) {
    searchers.delete(language);
    throw error;
  }
}
