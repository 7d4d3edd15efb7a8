import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import '@/app/styles/playground.css';
import { PLAYGROUND_TEXT } from '@/content/interface/playground';
import { SITE_TEXT } from '@/content/interface/site';
import { CATEGORIES } from '@/lib/address/categories';
import { exampleTrip } from '@/lib/discovery/example-street';
import { type Language, localPath, PLAYGROUND } from '@/lib/docs/pages';
import { endpointOf } from '@/lib/docs/reference';
import type { Facts } from '@/lib/docs/source';
import { CANADA } from '@/lib/geo/country';
import { listLayers } from '@/lib/layers/list';
import { OPERATIONS } from '@/lib/operations/table';
import { siteFacts } from '@/lib/runtime/site';
import { siteAccess } from '@/lib/runtime/site-access';
import { Playground } from './playground';
import type { Setup } from './setup';

function setupOf(facts: Facts, language: Language, access: Setup['access']): Setup {
  const { apiUrl, datasets } = facts;
  const isSample = datasets.some(({ source }) => source === 'sample');
  const trip = exampleTrip(datasets);
  const imported = datasets.flatMap(({ name, source, layer, extent: box }) =>
    box && source !== 'geonames'
      ? [{ name: layer?.display_name[language] ?? SITE_TEXT[language].builtIn[name] ?? name, box }]
      : [],
  );
  return {
    language,
    apiUrl,
    access,
    isSample,
    trip,
    firstView: isSample ? [-84.992, 53.999, 13.6] : [...trip[0], 14],
    endpoints: Object.fromEntries(OPERATIONS.map((operation) => [operation.name, endpointOf(operation)])),
    categories: CATEGORIES.map(({ id, names }) => ({ id, name: names[language] })).sort((a, b) =>
      a.name.localeCompare(b.name, language),
    ),
    layers: listLayers(facts).map(({ id, display_name: names }) => ({ id, name: names[language] })),
    regions: [
      { name: PLAYGROUND_TEXT[language].wholeCountry, box: [CANADA[0], CANADA[1], CANADA[2], 74] },
      ...imported,
    ],
  };
}

export async function PlaygroundPage({
  language,
  searchParams,
}: {
  language: Language;
  searchParams: Promise<Record<string, string>>;
}): Promise<ReactNode> {
  const text = PLAYGROUND_TEXT[language];
  const access = await siteAccess(await headers());
  if (access === 'none') {
    const query = String(new URLSearchParams(await searchParams));
    const next = localPath(PLAYGROUND.path, language) + (query && `?${query}`);
    return (
      <main id="main" className="page missing">
        <h1>{text.signInTitle}</h1>
        <p className="lead">{text.signInBody}</p>
        <a
          className="button primary"
          href={`${localPath('/dashboard/sign-in', language)}?${new URLSearchParams({ next })}`}
        >
          {text.signIn}
        </a>
      </main>
    );
  }
  return (
    <main id="main" className="playground">
      <h1 className="visually-hidden">{PLAYGROUND.title[language]}</h1>
      <Playground setup={setupOf(await siteFacts(), language, access)} />
    </main>
  );
}
