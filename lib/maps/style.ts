import type { StyleSpecification, VectorSourceSpecification } from '@maplibre/maplibre-gl-style-spec';
import escapeHtml from 'escape-html';
import type { Catalog } from '@/lib/db/catalog';
import { attributionOf } from './attribution';
import { BASEMAP_SOURCE, basemapLayers } from './basemap-layers';
import { MAX_ZOOM } from './grid';
import { overlayLayers, overlaySource } from './overlay-layers';
import { type Mode, PALETTES, type StyleName } from './palettes';
import type { Tileset } from './tiles';

export interface StyleRequest {
  style: StyleName;
  mode: Mode;
  language?: string;
  overlays: { id: string; attribution: string }[];
  apiUrl: string;
  key: string | undefined;
}

export function buildStyle(catalog: Catalog, basemap: Tileset, request: StyleRequest): StyleSpecification {
  const { style, mode, language, overlays, apiUrl, key } = request;
  const palette = PALETTES[style][mode];
  const source = (path: string, { version, maxZoom, attribution }: Tileset): VectorSourceSpecification => ({
    type: 'vector',
    // The version gives changed data new URLs, so that no browser's cache holds it back.
    tiles: [`${apiUrl}${path}/{z}/{x}/{y}?${new URLSearchParams({ ...(key && { key }), v: version })}`],
    maxzoom: maxZoom,
    attribution,
  });
  const overlaySources = overlays.map(({ id, attribution }) => [
    overlaySource(id),
    source(`/layers/${id}`, {
      version: String(catalog.version),
      maxZoom: MAX_ZOOM,
      attribution: escapeHtml(attribution),
    }),
  ]);
  const drawn = overlays.flatMap(({ id }, at) =>
    overlayLayers(id, palette.overlays[at % palette.overlays.length] ?? palette.label, palette.halo, language),
  );
  const layers = basemapLayers(palette, language);
  const [shapes, labels] = [
    drawn.filter(({ type }) => type !== 'symbol'),
    drawn.filter(({ type }) => type === 'symbol'),
  ];
  return {
    version: 8,
    name: `unmap ${style} (${mode})`,
    center: [-96, 60],
    zoom: 2.6,
    glyphs: `${apiUrl}/fonts/{fontstack}/{range}.pbf`,
    sprite: `${apiUrl}/sprites/${style}-${mode}`,
    sources: {
      [BASEMAP_SOURCE]: source('/tiles', { attribution: attributionOf(catalog), ...basemap }),
      ...Object.fromEntries(overlaySources),
    },
    layers: layers.toSpliced(
      layers.findIndex(({ type }) => type === 'symbol'),
      0,
      ...shapes,
      ...labels,
    ),
  };
}
