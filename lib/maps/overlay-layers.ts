import type { ExpressionSpecification, LayerSpecification } from '@maplibre/maplibre-gl-style-spec';
import { labelText } from './names';

export const overlaySource = (id: string): string => `overlay_${id}`;
/** An overlay tile has the features under the layer's id, and a point for each area's name under this. */
export const labelLayerOf = (id: string): string => `${id}_labels`;

const isA = (type: string): ExpressionSpecification => ['==', ['geometry-type'], type];

export function overlayLayers(
  id: string,
  colour: string,
  halo: string,
  language: string | undefined,
): LayerSpecification[] {
  const source = overlaySource(id);
  const from = (suffix: string, layer = id): { id: string; source: string; 'source-layer': string } => ({
    id: `${source}_${suffix}`,
    source,
    'source-layer': layer,
  });
  const text = {
    'text-field': labelText(language),
    'text-font': ['Noto Sans Medium'],
    'text-size': 12,
    'text-padding': 8,
  };
  const paint = { 'text-color': colour, 'text-halo-color': halo, 'text-halo-width': 1.5 };
  return [
    { ...from('fill'), type: 'fill', filter: isA('Polygon'), paint: { 'fill-color': colour, 'fill-opacity': 0.1 } },
    {
      ...from('line'),
      type: 'line',
      filter: ['!', isA('Point')],
      layout: { 'line-join': 'round' },
      paint: { 'line-color': colour, 'line-width': ['interpolate', ['linear'], ['zoom'], 3, 0.6, 14, 2.2] },
    },
    {
      ...from('point'),
      type: 'circle',
      filter: isA('Point'),
      paint: {
        'circle-color': colour,
        'circle-radius': ['interpolate', ['linear'], ['zoom'], 3, 2.5, 14, 5],
        'circle-stroke-color': halo,
        'circle-stroke-width': 1,
      },
    },
    { ...from('label', labelLayerOf(id)), type: 'symbol', layout: text, paint },
    {
      ...from('point_label'),
      type: 'symbol',
      minzoom: 12,
      filter: isA('Point'),
      layout: { ...text, 'text-anchor': 'top', 'text-offset': [0, 0.6] },
      paint,
    },
    {
      ...from('line_label'),
      type: 'symbol',
      minzoom: 12,
      filter: isA('LineString'),
      layout: { ...text, 'symbol-placement': 'line' },
      paint,
    },
  ];
}
