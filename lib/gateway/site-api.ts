// The REST API for the site's own pages, so that none of them holds a key.

import { type Directory, hasSessionCookie } from '@/lib/accounts/session';
import { demoKey, LOOPBACK_KEY, type SiteKey, siteKeyOf } from '@/lib/accounts/site-keys';
import { ApiError } from '@/lib/errors';
import { ASSET_PATH } from '@/lib/maps/assets';
import { SITE_API } from '@/lib/well-known';
import { failureResponse } from './failure';
import type { Gateway } from './gateway';
import { pageOrigin, sameOrigin } from './hosts';
import { splitUrl, withoutCors } from './http';
import { handleMapAsset } from './payloads';
import { handleRest } from './rest';

export type Site = Gateway & Directory;

/** On whose allowance a page's calls run. */
export type SiteAccess = 'account' | 'loopback' | 'demo' | 'none';

export async function accessOf(site: Site, headers: Headers): Promise<{ access: SiteAccess; key?: SiteKey }> {
  if (!pageOrigin(site, headers)) return { access: 'none' };
  if (hasSessionCookie(headers)) {
    // better-auth is loaded only for someone who may be signed in.
    const person = await (await import('@/lib/accounts/signed-in')).signedInPerson(site, headers);
    if (person) return { access: 'account', key: siteKeyOf(person.account, 'site') };
  }
  if (site.isLoopback) return { access: 'loopback', key: LOOPBACK_KEY };
  const { demoCalls } = site.settings;
  return demoCalls > 0 ? { access: 'demo', key: demoKey(demoCalls) } : { access: 'none' };
}

async function answer(site: Site, request: Request): Promise<Response> {
  const origin = sameOrigin(site, request.headers);
  if (!origin) throw new ApiError('forbidden', 'this path is only for the site’s own pages; call the API with a key');
  const path = splitUrl(request).path.slice(SITE_API.length);
  if (ASSET_PATH.test(path)) return handleMapAsset(site, request, path);
  const { key } = await accessOf(site, request.headers);
  // A style's URLs then lead back through this door.
  const context: Gateway['context'] = async () => ({ ...(await site.context()), apiUrl: `${origin}${SITE_API}` });
  return handleRest({ ...site, context }, request, { path, credential: key });
}

export async function handleSiteApi(site: Site, request: Request): Promise<Response> {
  return withoutCors(await answer(site, request).catch((error: unknown) => failureResponse(site, error)));
}
