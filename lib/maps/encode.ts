import { fromGeojsonVt } from '@maplibre/vt-pbf';
import { append } from '@/lib/collections';
import { joinLines } from '@/lib/geo/join-lines';
import { type Feature, LINES, POINTS } from './cells';
import { EXTENT } from './grid';

type Layers = Parameters<typeof fromGeojsonVt>[0];

/** A Mapbox Vector Tile, or nothing if there are no features. */
export function encodeTile(features: Feature[]): Uint8Array | undefined {
  if (features.length === 0) return undefined;
  const byLayer = new Map<string, Layers[string]['features']>();
  for (const { layer, type, properties: tags, runs } of features) {
    // A street is stored a block at a time, and one block is too short for its name.
    if (type === POINTS) append(byLayer, layer, { type, tags, geometry: runs.flat() });
    else append(byLayer, layer, { type, tags, geometry: type === LINES ? joinLines(runs) : runs });
  }
  const layers = Object.fromEntries(Array.from(byLayer, ([layer, found]) => [layer, { features: found }]));
  return fromGeojsonVt(layers, { version: 2, extent: EXTENT });
}
