// The site's documents for machines. They hold this deployment's URLs and data, so they are made when first asked for.

import { getOrCreate } from '@/lib/collections';
import type { Fresh } from '@/lib/db/fresh';
import { type Dataset, followLiveData } from '@/lib/db/live-data';
import { MEDIA_TYPES } from '@/lib/discovery/catalogs';
import { llmsFullText, llmsText, markdownTwin } from '@/lib/docs/markdown';
import { siteHeaders } from '@/lib/docs/negotiate';
import { findPage, splitLanguage } from '@/lib/docs/pages';
import { searchPassages } from '@/lib/docs/sections';
import type { Facts } from '@/lib/docs/source';
import { ApiError } from '@/lib/errors';
import { documentResponse, type PublicDocument, publicDocument } from '@/lib/gateway/documents';
import { failureResponse } from '@/lib/gateway/failure';
import { splitUrl } from '@/lib/gateway/http';
import { getDeployment } from './deployment';
import type { Handler } from './handlers';

const PLAIN_TEXT = 'text/plain; charset=utf-8';
const MAX_AGE = 60;

let live: Fresh<Dataset[]> | undefined;
let latest: Facts | undefined;

/** The same object until the data changes. While the database is away, the manual is still worth reading. */
export async function siteFacts(): Promise<Facts> {
  const { siteUrl, apiUrl, db } = getDeployment();
  // Not from the catalog: Next has its own copy of this code, and would load a second one.
  live ??= followLiveData(db, (data) => data.datasets);
  const datasets = await Promise.resolve(live.get()).catch(() => latest?.datasets ?? []);
  if (latest?.datasets !== datasets) latest = { siteUrl, apiUrl, datasets };
  return latest;
}

/** Returns a function that makes each thing once, and again when the data has changed. */
export function cachedByFacts<T>(): (key: string, make: (facts: Facts) => T) => Promise<T> {
  const caches = new WeakMap<Facts, Map<string, T>>();
  return async (key, make) => {
    const facts = await siteFacts();
    const cache = (process.env.NODE_ENV !== 'development' && caches.get(facts)) || new Map<string, T>();
    caches.set(facts, cache);
    return getOrCreate(cache, key, () => make(facts));
  };
}

function makerOf(local: string): ((facts: Facts) => PublicDocument) | undefined {
  const { language, path } = splitLanguage(local);
  const located = findPage(local);
  if (located) return (facts) => publicDocument(markdownTwin(located, facts), MEDIA_TYPES.markdown, MAX_AGE);
  if (path === '/llms.txt') return (facts) => publicDocument(llmsText(facts), PLAIN_TEXT, MAX_AGE);
  if (path === '/llms-full.txt') return (facts) => publicDocument(llmsFullText(facts, language), PLAIN_TEXT, MAX_AGE);
  if (path === '/search.json')
    return (facts) => publicDocument(JSON.stringify(searchPassages(facts, language)), 'application/json', MAX_AGE);
  return undefined;
}

const cached = cachedByFacts<PublicDocument>();

/** A Markdown twin, llms.txt or the search index. */
export const siteDocument: Handler = async (request) => {
  const deployment = getDeployment();
  const path = splitUrl(request).path.replace(/^\/for-machines/, '');
  const make = makerOf(path);
  if (!make)
    return failureResponse(
      deployment,
      new ApiError('not_found', `there is no such page; ${deployment.siteUrl}/llms.txt lists them`),
    );
  return documentResponse(deployment, request, await cached(path, make), siteHeaders(deployment, findPage(path), true));
};
