import Negotiator from 'negotiator';

/** Markdown is served only when it is named, and wanted at least as much as HTML. */
export function wantsMarkdown(accept: string | null): boolean {
  if (!accept || !/(?:^|,)\s*text\/markdown\s*(?:[;,]|$)/i.test(accept)) return false;
  // The library would break a tie by the header's order, so Markdown is moved to the front.
  const ranges = accept.split(',').sort((a, b) => Number(/markdown/i.test(b)) - Number(/markdown/i.test(a)));
  const offered = ['text/markdown; charset=utf-8', 'text/html; charset=utf-8'];
  return new Negotiator({ headers: { accept: ranges.join(',') } }).mediaType(offered) === offered[0];
}
