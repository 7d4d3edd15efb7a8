import type {
  ExpressionSpecification,
  LayerSpecification,
  SymbolLayerSpecification,
} from '@maplibre/maplibre-gl-style-spec';
import { type Flavor, LIGHT, layers } from '@protomaps/basemaps';
import { labelText } from './names';
import type { Palette } from './palettes';
import { POI_KINDS } from './poi-kinds';

export const BASEMAP_SOURCE = 'basemap';

type Colour = Exclude<keyof Palette, 'pois' | 'overlays'>;

/** Which of a palette's colours each of a Protomaps flavor's takes. The first pattern that fits decides. */
const COLOURS: [RegExp, Colour][] = [
  [/^(?:background|water)$/, 'water'],
  [/halo/, 'halo'],
  [/casing/, 'casing'],
  [/^ocean_label/, 'waterLabel'],
  [/^city_label/, 'label'],
  [/label/, 'quietLabel'],
  [/^tunnel|^(?:hospital|industrial|school|aerodrome|military|pedestrian)$/, 'grounds'],
  [/highway/, 'highway'],
  [/major|link/, 'majorRoad'],
  [/minor|other|runway|glacier/, 'road'],
  [/^(?:park|scrub|zoo)/, 'park'],
  [/^wood/, 'wood'],
  [/^(?:sand|beach)$/, 'sand'],
  [/^buildings$/, 'building'],
  [/^(?:boundaries|railway)$/, 'boundary'],
  [/^(?:earth|pier)$/, 'land'],
];

function flavorOf(palette: Palette): Flavor {
  const { land, park, wood, sand, grounds, road } = palette;
  const colours = Object.keys(LIGHT).flatMap((name) => {
    const [, colour] = COLOURS.find(([pattern]) => pattern.test(name)) ?? [];
    return colour ? [[name, palette[colour]]] : [];
  });
  const landcover = {
    grassland: park,
    scrub: park,
    farmland: land,
    forest: wood,
    barren: sand,
    urban_area: grounds,
    glacier: road,
  };
  return { ...LIGHT, ...Object.fromEntries(colours), landcover };
}

const IS_POINT: ExpressionSpecification = ['==', ['geometry-type'], 'Point'];

function poiLayer(layer: SymbolLayerSpecification, palette: Palette): SymbolLayerSpecification {
  const colours = Object.fromEntries(Array.from(POI_KINDS, ([kind, { group }]) => [kind, palette.pois[group]]));
  return {
    ...layer,
    filter: ['all', ['in', ['get', 'kind'], ['literal', [...POI_KINDS.keys()]]], ['>=', ['zoom'], ['get', 'min_zoom']]],
    layout: {
      ...layer.layout,
      'icon-image': ['get', 'kind'],
      'symbol-sort-key': ['get', 'min_zoom'],
      'text-size': 11,
      'text-padding': 6,
    },
    paint: {
      'text-color': ['to-color', ['get', ['get', 'kind'], ['literal', colours]]],
      'text-halo-color': palette.halo,
      'text-halo-width': 1.2,
    },
  };
}

function labelled(
  original: SymbolLayerSpecification,
  palette: Palette,
  language: string | undefined,
): SymbolLayerSpecification {
  const text = labelText(language);
  const isName = JSON.stringify(original.layout?.['text-field'] ?? '').includes('"name');
  const layer = isName ? { ...original, layout: { ...original.layout, 'text-field': text } } : original;
  const withLayout = (layout: SymbolLayerSpecification['layout']): SymbolLayerSpecification => ({
    ...layer,
    layout: { ...layer.layout, ...layout },
  });
  switch (layer.id) {
    case 'pois':
      return poiLayer(layer, palette);
    case 'places_region':
      return withLayout({
        'text-field': ['step', ['zoom'], ['coalesce', ['get', 'ref:en'], ['get', 'ref']], 3, text],
        'text-size': ['interpolate', ['linear'], ['zoom'], 3, 10, 7, 15],
        'text-max-width': 8,
        'text-letter-spacing': 0.08,
      });
    case 'places_subplace':
      // Capitals would change how an Indigenous name is spelt.
      return withLayout({
        'text-transform': ['case', ['has', 'name_indigenous'], 'none', 'uppercase'],
        'text-size': ['interpolate', ['linear'], ['zoom'], 11, 9, 16, 13],
      });
    case 'roads_shields':
      return withLayout({
        'icon-image': ['concat', 'generic_shield-', ['length', ['get', 'shield_text']], 'char'],
        'text-size': 9,
        'symbol-spacing': 400,
      });
    case 'water_label_lakes':
    case 'water_label_ocean':
      return {
        ...layer,
        filter: [
          'all',
          IS_POINT,
          [
            'in',
            ['get', 'kind'],
            [
              'literal',
              layer.id === 'water_label_lakes' ? ['lake', 'water'] : ['sea', 'ocean', 'bay', 'strait', 'fjord'],
            ],
          ],
        ],
      };
    default:
      return layer;
  }
}

/** Protomaps' layers, in one of our palettes and with our labels and icons. */
export function basemapLayers(palette: Palette, language: string | undefined): LayerSpecification[] {
  return layers(BASEMAP_SOURCE, flavorOf(palette), { lang: 'en' }).map((layer) => {
    if (layer.type === 'symbol') return labelled(layer, palette, language);
    // The default map's rivers are lines, from far out.
    if (layer.type === 'line' && layer.id === 'water_river')
      return {
        ...layer,
        minzoom: 4,
        paint: { ...layer.paint, 'line-width': ['interpolate', ['exponential', 1.6], ['zoom'], 4, 0.8, 8, 2, 18, 12] },
      };
    if (layer.type !== 'line' || layer.id !== 'roads_minor') return layer;
    // Too far out to have a casing, a street must stand out by itself.
    return {
      ...layer,
      paint: {
        ...layer.paint,
        'line-color': ['interpolate', ['linear'], ['zoom'], 12.5, palette.building, 13.5, palette.road],
      },
    };
  });
}
