// Chooses what a page's address gets: its HTML, its Markdown twin, or the page that says that there is none.
import { type NextRequest, NextResponse } from 'next/server';
import { en } from '@/content/dashboard/en';
import { isForMachines, siteHeaders } from '@/lib/docs/negotiate';
import { NONCE_HEADER, POLICY_HEADER, pageHeaders } from '@/lib/docs/page-policy';
import { findPage, localPath, splitLanguage } from '@/lib/docs/pages';
import { apiRouteFor } from '@/lib/runtime/handlers';
import { readSettings } from '@/lib/runtime/settings';

const OTHER_ROUTES = /^\/og(?:\/|$)|^\/(?:robots\.txt|sitemap\.xml|icon\.svg|canada\.svg)$/;
const DASHBOARD_PAGES = new Set(['/dashboard', ...Object.keys(en.titles).map((page) => `/dashboard/${page}`)]);

/** Next finds the nonce for its scripts in a policy on the request, which must be ours and never the client's. */
function asPage(request: NextRequest, more: Record<string, string> = {}): Parameters<typeof NextResponse.next>[0] {
  const nonce = btoa(crypto.randomUUID());
  // React's development build calls eval.
  const inline = [`nonce-${nonce}`, ...(process.env.NODE_ENV === 'development' ? ['unsafe-eval'] : [])];
  const headers = { ...pageHeaders(readSettings(), inline), ...more };
  const inward = new Headers(request.headers);
  inward.set(POLICY_HEADER, `script-src 'nonce-${nonce}'`);
  inward.set(NONCE_HEADER, nonce);
  return { headers, request: { headers: inward } };
}

export function proxy(request: NextRequest): NextResponse {
  const { pathname } = request.nextUrl;
  const { language, path } = splitLanguage(pathname);
  // A rewrite that ever came back here would otherwise go round for ever.
  if (DASHBOARD_PAGES.has(path) || path === '/missing') return NextResponse.next(asPage(request));
  if (OTHER_ROUTES.test(path) || path.startsWith('/for-machines') || apiRouteFor(request)) return NextResponse.next();
  if (isForMachines(pathname, request.headers.get('accept')))
    return NextResponse.rewrite(new URL(`/for-machines${pathname}`, request.url));
  const located = findPage(pathname);
  if (located) return NextResponse.next(asPage(request, siteHeaders(readSettings(), located, false)));
  return NextResponse.rewrite(
    new URL(`${localPath('/missing', language)}?${new URLSearchParams({ path })}`, request.url),
    { ...asPage(request), status: 404 },
  );
}

// Programs that call the API under plain Next.js match none of these, and do not pay for the proxy.
export const config = {
  matcher: [
    '/',
    '/fr/:path*',
    '/docs/:path*',
    '/dashboard/:path*',
    '/missing',
    '/pricing',
    '/playground',
    '/(.*\\.md|llms\\.txt|llms-full\\.txt|search\\.json)',
    { source: '/((?!_next/).*)', has: [{ type: 'header', key: 'accept', value: '.*text/html.*' }] },
  ],
};
