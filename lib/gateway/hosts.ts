// What a request's Host and Origin say. They only ever choose among our own origins, and never make a link.
import {
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  originValidationResponse,
} from '@modelcontextprotocol/server';
import { isLoopbackHost } from '@/lib/loopback';
import type { Origins } from '@/lib/well-known';
import { forwardedHost, type Proxied } from './forwarded';
import type { Gateway } from './gateway';
import { claimedOrigin } from './http';

export type Side = 'site' | 'api';

/** An IP address, a name of one word, or one under a suffix that nobody can register. */
const INTERNAL_HOST = /^(?:[\d.]+|\[[\da-f:.]+\]|[\w-]+|[\w.-]+\.(?:internal|local|localhost|svc|lan))(?::\d+)?$/i;

function sidesNamed({ siteUrl, apiUrl }: Origins, header: string | null): Side[] {
  const host = header?.split(',')[0]?.trim().toLowerCase();
  const urls = { site: new URL(siteUrl), api: new URL(apiUrl) };
  const sides: Side[] = ['site', 'api'];
  const exact = sides.filter((side) => urls[side].host === host);
  // Proxies drop the port, or spell out the usual one.
  return exact.length > 0 ? exact : sides.filter((side) => urls[side].hostname === host?.replace(/:(?:80|443)$/, ''));
}

/** Which of two origins was asked. Nothing if they are one, or if a proxy has hidden it. */
export function sideOf(origins: Origins & Proxied, { headers }: Request): Side | undefined {
  if (origins.siteUrl === origins.apiUrl) return undefined;
  const [side, other] = sidesNamed(origins, forwardedHost(origins, headers) ?? headers.get('host'));
  return other ? undefined : side;
}

/** A web page elsewhere must not reach MCP, even by pointing its own host name at this machine. */
export function foreignRequestResponse(gateway: Gateway, request: Request): Response | undefined {
  const { siteUrl, apiUrl, isLoopback } = gateway;
  const own = [new URL(siteUrl).hostname, new URL(apiUrl).hostname, ...(isLoopback ? localhostAllowedHostnames() : [])];
  const { headers } = request;
  // A proxy may put its own name for us in Host.
  const isProxied =
    !isLoopback &&
    (INTERNAL_HOST.test(headers.get('host') ?? '') || sidesNamed(gateway, forwardedHost(gateway, headers)).length > 0);
  return originValidationResponse(request, own) ?? (isProxied ? undefined : hostHeaderValidationResponse(request, own));
}

/** The origin that the site's page is on, or nothing if `Host` is not a name of the site. */
export function pageOrigin(origins: Origins & Proxied, headers: Headers): string | undefined {
  const { siteUrl } = origins;
  const host = headers.get('host') ?? '';
  if (new URL(siteUrl).host === host) return siteUrl;
  // People type localhost or 127.0.0.1, and a tunnel changes the port.
  if (isLoopbackHost(new URL(siteUrl).hostname))
    return isLoopbackHost(host.replace(/:\d{1,5}$/, '')) ? `http://${host.toLowerCase()}` : undefined;
  const isSite = (name: string | null): boolean => sidesNamed(origins, name).includes('site');
  return isSite(host) || isSite(forwardedHost(origins, headers)) || INTERNAL_HOST.test(host) ? siteUrl : undefined;
}

/** The page's origin, if a browser says that one of the site's own pages made this request. */
export function sameOrigin(origins: Origins & Proxied, headers: Headers): string | undefined {
  const origin = pageOrigin(origins, headers);
  // Browsers send Sec-Fetch-Site only to HTTPS and loopback addresses.
  const [relation, claimed] = [headers.get('sec-fetch-site'), claimedOrigin(headers)];
  if (!origin || (relation ? relation !== 'same-origin' : !claimed)) return undefined;
  return !claimed || claimed === origin || claimed === origins.siteUrl ? (claimed ?? origin) : undefined;
}
