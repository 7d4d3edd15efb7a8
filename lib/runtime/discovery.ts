import { Fresh } from '@/lib/db/fresh';
import { protectedResource } from '@/lib/discovery/catalogs';
import { readTags } from '@/lib/discovery/match';
import { readEntries } from '@/lib/discovery/registry/entries';
import { type Entry, searchRegistry } from '@/lib/discovery/registry/search';
import { ApiError } from '@/lib/errors';
import { documentResponse, type PublicDocument, publicDocument } from '@/lib/gateway/documents';
import { failureResponse } from '@/lib/gateway/failure';
import { otherMethod } from '@/lib/gateway/gateway';
import { type Side, sideOf } from '@/lib/gateway/hosts';
import { type HeaderMap, respond, splitUrl } from '@/lib/gateway/http';
import { restEndpointAt } from '@/lib/gateway/rest';
import { ALIASES, escapePath, PATHS } from '@/lib/well-known';
import type { Deployment } from './deployment';
import { currentDocuments } from './documents';

const MOST_TAGS = 20;
/** The registry needs no key, so a flood of searches must not become a flood of queries. */
const ENTRIES_MAX_AGE_MS = 100;

let entries: Fresh<Entry[]> | undefined;

async function registryDocument(deployment: Deployment, search: URLSearchParams): Promise<PublicDocument> {
  const tags = readTags(search.getAll('tags'));
  if (tags.length > MOST_TAGS) throw new ApiError('bad_request', `tags takes at most ${MOST_TAGS} values`);
  const { card } = await currentDocuments(deployment);
  const own = { cardUrl: `${deployment.apiUrl}${PATHS.agentCard}`, card, published: card };
  entries ??= new Fresh(() => readEntries(deployment.db), ENTRIES_MAX_AGE_MS);
  const query = { tags, skill: search.get('skill')?.trim(), provider: search.get('provider')?.trim() };
  return publicDocument(searchRegistry([own, ...(await entries.get())], query), 'application/json', 0);
}

async function findDocument(
  deployment: Deployment,
  request: Request,
  side: Side | undefined,
): Promise<(PublicDocument & { home?: Side }) | undefined> {
  const { path, query } = splitUrl(request);
  const { siteUrl, apiUrl } = deployment;
  if (path === PATHS.registry) return registryDocument(deployment, new URLSearchParams(query));
  if (path === PATHS.protectedResource)
    return publicDocument(protectedResource(deployment, side === 'site' ? siteUrl : apiUrl));
  if (path.startsWith(`${PATHS.protectedResource}/`)) {
    const resource = path.slice(PATHS.protectedResource.length);
    if (resource !== '/a2a' && resource !== '/mcp' && !restEndpointAt(resource)) return undefined;
    const slash = new URL(request.url).pathname.endsWith('/') ? '/' : '';
    return {
      ...publicDocument(protectedResource(deployment, `${apiUrl}${escapePath(resource)}${slash}`)),
      home: 'api',
    };
  }
  const document = (await currentDocuments(deployment)).byPath.get(ALIASES.get(path) ?? path);
  if (!document && path === PATHS.keySet)
    throw new ApiError('service_unavailable', 'the signing key cannot be read yet', 1);
  return document;
}

/** Answers for every discovery document, and for the registry. */
export async function handleDiscovery(deployment: Deployment, request: Request): Promise<Response> {
  if (request.method === 'OPTIONS') return otherMethod(deployment, request, ['GET']);
  const { siteUrl, apiUrl } = deployment;
  const { path } = splitUrl(request);
  const side = sideOf(deployment, request);
  const headers: HeaderMap = {
    link: `<${siteUrl}${PATHS.apiCatalog}>; rel="api-catalog"`,
    ...(siteUrl !== apiUrl && { vary: 'X-Forwarded-Host' }),
  };
  try {
    const document = await findDocument(deployment, request, side);
    if (!document) throw new ApiError('not_found', 'there is no such document');
    if (!side || !document.home || document.home === side)
      return documentResponse(deployment, request, document, headers);
    const location = `${document.home === 'api' ? apiUrl : siteUrl}${escapePath(path)}`;
    if (path !== PATHS.auth) throw new ApiError('not_found', `this document is at ${location}`);
    return respond(null, 308, { ...headers, location, 'cache-control': `public, max-age=${document.maxAge}` });
  } catch (error) {
    return failureResponse(deployment, error);
  }
}
