// How answers are drawn on the map.
import type { Feature, FeatureCollection, Geometry } from 'geojson';
import type { GeoJSONSource, LayerSpecification, Map as MapLibreMap } from 'maplibre-gl';
import { type Box, boxOf } from '@/lib/geo/box';
import type { Point } from '@/lib/geo/point';
import type { Replies } from './calls';
import { BAND_COLOURS } from './format';
import { placesIn } from './use-answers';

const SOURCE = 'answers';

const LAYERS: LayerSpecification[] = [
  {
    id: 'answer_band',
    source: SOURCE,
    type: 'fill',
    filter: ['has', 'colour'],
    paint: { 'fill-color': ['get', 'colour'], 'fill-opacity': 0.16 },
  },
  {
    id: 'answer_band_edge',
    source: SOURCE,
    type: 'line',
    filter: ['has', 'colour'],
    paint: { 'line-color': ['get', 'colour'], 'line-width': 2 },
  },
  {
    id: 'answer_route_casing',
    source: SOURCE,
    type: 'line',
    filter: ['has', 'route'],
    layout: { 'line-cap': 'round', 'line-join': 'round' },
    paint: { 'line-color': '#fff', 'line-width': 9 },
  },
  {
    id: 'answer_route',
    source: SOURCE,
    type: 'line',
    filter: ['has', 'route'],
    layout: { 'line-cap': 'round', 'line-join': 'round' },
    paint: { 'line-color': '#1f6fd0', 'line-width': 5 },
  },
  {
    id: 'answer_place',
    source: SOURCE,
    type: 'circle',
    filter: ['has', 'number'],
    paint: { 'circle-color': '#b92a1e', 'circle-radius': 11, 'circle-stroke-color': '#fff', 'circle-stroke-width': 2 },
  },
  {
    id: 'answer_number',
    source: SOURCE,
    type: 'symbol',
    filter: ['has', 'number'],
    layout: {
      'text-field': ['get', 'number'],
      'text-font': ['Noto Sans Medium'],
      'text-size': 12,
      'symbol-sort-key': ['to-number', ['get', 'number']],
    },
    paint: { 'text-color': '#fff' },
  },
];

function featuresOf(replies: Partial<Replies>): FeatureCollection {
  const { route, isochrone } = replies;
  const bands = isochrone?.features ?? [];
  // The API's schemas say only that coordinates are a list.
  const feature = (geometry: object, properties: object): Feature => ({
    type: 'Feature',
    geometry: geometry as Geometry,
    properties,
  });
  const features = [
    ...bands.map(({ geometry }, at) => feature(geometry, { colour: BAND_COLOURS[bands.length - 1 - at] })),
    ...(route?.geometry ? [feature(route.geometry, { route: true })] : []),
    ...(placesIn(replies) ?? []).map(({ lng, lat }, at) =>
      feature({ type: 'Point', coordinates: [lng, lat] }, { number: String(at + 1) }),
    ),
  ];
  return { type: 'FeatureCollection', features };
}

/** The map's style must have loaded. */
export function drawAnswers(map: MapLibreMap, replies: Partial<Replies>): void {
  const data = featuresOf(replies);
  const source = map.getSource<GeoJSONSource>(SOURCE);
  if (source) return void source.setData(data);
  map.addSource(SOURCE, { type: 'geojson', data });
  for (const layer of LAYERS) map.addLayer(layer);
}

/** What the map should move to show, and how close it may go. */
export function extentOf(replies: Partial<Replies>): { box: Box; maxZoom: number } | undefined {
  const { geocode_search: [best] = [], geocode_nearby: nearby, route, isochrone } = replies;
  const numbers = [
    ...(best ? [best] : (nearby ?? [])).flatMap(({ lng, lat }) => [lng, lat]),
    ...[route?.geometry?.coordinates ?? [], isochrone?.features[0]?.geometry.coordinates ?? []].flat(4).map(Number),
  ];
  const points = Array.from(
    { length: numbers.length / 2 },
    (_, at): Point => [numbers[at * 2] ?? 0, numbers[at * 2 + 1] ?? 0],
  );
  const maxZoom = best?.layer === 'region' ? 4 : best?.layer === 'locality' || best?.layer === 'postalcode' ? 12 : 16;
  return points.length > 0 ? { box: boxOf(points), maxZoom } : undefined;
}
