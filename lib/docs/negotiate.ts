import Negotiator from 'negotiator';
import { type Origins, PATHS } from '@/lib/well-known';
import { findPage, type Located, localPath, twinPath } from './pages';

/** Markdown is served only when it is named, and wanted at least as much as HTML. */
function wantsMarkdown(accept: string | null): boolean {
  if (!accept || !/(?:^|,)\s*text\/markdown\s*(?:[;,]|$)/i.test(accept)) return false;
  // The library would break a tie by the header's order, so Markdown is moved to the front.
  const ranges = accept.split(',').sort((a, b) => Number(/markdown/i.test(b)) - Number(/markdown/i.test(a)));
  const offered = ['text/markdown; charset=utf-8', 'text/html; charset=utf-8'];
  return new Negotiator({ headers: { accept: ranges.join(',') } }).mediaType(offered) === offered[0];
}

/** Whether a request is for a Markdown twin, llms.txt or the search index. */
export function isForMachines(local: string, accept: string | null): boolean {
  return (
    /\.md$|^(?:\/fr)?\/(?:llms(?:-full)?\.txt|search\.json)$/.test(local) ||
    (wantsMarkdown(accept) && (findPage(local) !== undefined || /^(?:\/fr)?\/docs\//.test(local)))
  );
}

/** What both forms of a page carry. */
export function siteHeaders(
  { siteUrl, apiUrl }: Origins,
  located: Located | undefined,
  isTwin: boolean,
): Record<string, string> {
  if (!located) return {};
  const { page, language } = located;
  const links = [
    isTwin
      ? `<${siteUrl}${localPath(page.path, language)}>; rel="canonical"`
      : `<${siteUrl}${twinPath(page, language)}>; rel="alternate"; type="text/markdown"`,
    `<${siteUrl}${PATHS.apiCatalog}>; rel="api-catalog"`,
    `<${siteUrl}/llms.txt>; rel="describedby"; type="text/plain"`,
    `<${apiUrl}${PATHS.openApi}>; rel="service-desc"; type="application/json"`,
    `<${siteUrl}${PATHS.agentCard}>; rel="service-meta"; type="application/json"`,
  ];
  return { vary: 'Accept', link: links.join(', ') };
}
