// Chooses what a page's address gets: its HTML, its Markdown twin, or the page that says that there is none.
import { type NextRequest, NextResponse } from 'next/server';
import { wantsMarkdown } from '@/lib/docs/negotiate';
import { findPage, type Located, localPath, splitLanguage, twinPath } from '@/lib/docs/pages';
import { apiHandlerFor } from '@/lib/runtime/handlers';
import { readSettings } from '@/lib/runtime/settings';
import { PATHS } from '@/lib/well-known';

const FOR_MACHINES = /\.md$|^\/(?:llms(?:-full)?\.txt|search\.json)$/;
const OTHER_ROUTES = /^\/(?:dashboard|og)(?:\/|$)|^\/(?:robots\.txt|sitemap\.xml|icon\.svg|canada\.svg)$/;

const { siteUrl, apiUrl } = readSettings();

function linksOf({ page, language }: Located, isMarkdown: boolean): string {
  return [
    isMarkdown ? `<${siteUrl}${localPath(page.path, language)}>; rel="canonical"` : `<${siteUrl}${twinPath(page, language)}>; rel="alternate"; type="text/markdown"`,
    `<${siteUrl}${PATHS.apiCatalog}>; rel="api-catalog"`,
    `<${siteUrl}/llms.txt>; rel="describedby"; type="text/plain"`,
    `<${apiUrl}${PATHS.openApi}>; rel="service-desc"; type="application/json"`,
    `<${siteUrl}${PATHS.agentCard}>; rel="service-meta"; type="application/json"`,
  ].join(', ');
}

export function proxy(request: NextRequest): NextResponse {
  const { pathname } = request.nextUrl;
  const { language, path } = splitLanguage(pathname);
  if (OTHER_ROUTES.test(path) || apiHandlerFor(request)) return NextResponse.next();
  const located = findPage(pathname);
  const isMarkdown = FOR_MACHINES.test(path) || wantsMarkdown(request.headers.get('accept'));
  const headers = { vary: 'Accept', ...(located && { link: linksOf(located, isMarkdown) }) };
  if (isMarkdown) return NextResponse.rewrite(new URL(`/for-machines${pathname}`, request.url), { headers });
  if (located) return NextResponse.next({ headers });
  const missing = new URL(localPath('/missing', language), request.url);
  missing.searchParams.set('path', path);
  return NextResponse.rewrite(missing, { status: 404, headers });
}

// Programs that call the API under plain Next.js match none of these, and do not pay for the proxy.
export const config = {
  matcher: [
    '/(fr)?',
    '/(fr/)?(docs|pricing|playground|missing)(/.*)?',
    '/(.*\\.md|llms\\.txt|llms-full\\.txt|search\\.json|fr/.*)',
    { source: '/((?!_next/).*)', has: [{ type: 'header', key: 'accept', value: '.*text/html.*' }] },
  ],
};
