import type { ReactNode } from 'react';
import { SITE_TEXT } from '@/content/interface/site';
import { DOC_PAGES, HOME, type Language, localPath, PLAYGROUND } from '@/lib/docs/pages';
import { searcher } from '@/lib/docs/search';
import { searchPassages } from '@/lib/docs/sections';
import { cachedByFacts } from '@/lib/runtime/site';

export interface MissingProps {
  searchParams: Promise<{ path?: string | string[] }>;
}

const cached = cachedByFacts<ReturnType<typeof searcher>>();

/** The 404 page. It searches the manual for the words of the address. */
export async function Missing({ searchParams, language }: MissingProps & { language: Language }): Promise<ReactNode> {
  const text = SITE_TEXT[language].missing;
  const words = String((await searchParams).path ?? '')
    .replace(/^\/docs/, '')
    .slice(0, 100);
  // A page's own path counts among its words, so that /fr/docs/routng finds Itinéraires.
  const search = await cached(language, (facts) =>
    searcher(
      searchPassages(facts, language).map((passage) => ({
        ...passage,
        text: `${passage.heading ? '' : `${passage.url} `.repeat(3)}${passage.text}`,
      })),
    ),
  );
  const closest = search(words, 4).map(({ url, page, heading }) => ({
    url,
    title: heading ? `${page} › ${heading}` : page,
  }));
  const usual = [HOME, ...DOC_PAGES.slice(0, 1), PLAYGROUND].map(({ path, title }) => ({
    url: localPath(path, language),
    title: title[language],
  }));
  return (
    <main id="main" className="page missing">
      <p className="eyebrow">404</p>
      <h1>{text.title}</h1>
      <p>
        {text.body} {closest.length > 0 ? text.closest : text.otherwise}
      </p>
      <ul>
        {(closest.length > 0 ? closest : usual).map(({ url, title }) => (
          <li key={url}>
            <a href={url}>{title}</a>
          </li>
        ))}
      </ul>
    </main>
  );
}
