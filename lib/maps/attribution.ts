// A map's credits. Styles carry them as HTML.
import escapeHtml from 'escape-html';
import { unique } from '@/lib/collections';
import type { Catalog } from '@/lib/db/catalog';
import { SOURCES } from '@/lib/db/sources';

const LONGEST_ATTRIBUTION = 4_000;
/** A web link, any other tag, or a stray bracket. */
const MARKUP = /<a\s(?:[^<>]*?\s)?href=["']?(https?:\/\/[^\s"'<>]+)[^<>]*>(.*?)<\/a>|<\/?[a-z][^<>]*>|[<>]/gis;

const link = (url: string, label: string): string => `<a href="${url}" target="_blank" rel="noopener">${label}</a>`;

/** The default map's border is OpenStreetMap's too. Other sources give it the names of towns. */
export function attributionOf({ datasets }: Catalog): string {
  const named = datasets.filter(({ source, counts }) => counts?.places && source !== 'csv').map(({ source }) => source);
  return unique(['osm', 'natural_earth', ...named] as const)
    .map((source) => {
      const info = SOURCES[source];
      return 'url' in info ? link(info.url, info.attribution) : info.attribution;
    })
    .join(' · ');
}

/**
 * MapLibre removes scripts but loads images from any host, and another client may remove nothing. So none of the
 * file's own tags is passed on: its links are written afresh.
 */
export function textAndLinks(html: string): string {
  return html.slice(0, LONGEST_ATTRIBUTION).replace(MARKUP, (markup, url: string | undefined, label: string) => {
    if (url) return link(url, textAndLinks(label));
    if (markup.length === 1) return escapeHtml(markup);
    return /^<br\b/i.test(markup) ? ' ' : '';
  });
}
