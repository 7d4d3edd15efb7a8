import { type Ring, ringOfBox } from '@/lib/geo/polygon';
import { type Feature, RINGS } from './cells';
import { EXTENT, withBuffer } from './grid';
import { difference, union } from './regions';

/** The layers that land and water are worked out from. None is sent as it is. */
export const SHORE_LAYERS = {
  defaultLand: '(land)',
  defaultLake: '(lake)',
  /** Where an import has mapped the shore, so that the default one does not count. */
  surveyed: '(surveyed)',
  /** The land there. */
  surveyedLand: '(surveyed land)',
  /** Around streets that the default shore would put under water. */
  dry: '(dry)',
};

/** Replaces those layers with earth, sea and lakes. */
export function withShore(features: Feature[]): Feature[] {
  const areaOf = (name: string): Ring[] => features.flatMap(({ layer, runs }) => (layer === name ? runs : []));
  const [surveyed, dry] = [areaOf(SHORE_LAYERS.surveyed), areaOf(SHORE_LAYERS.dry)];
  const coarse = difference([...areaOf(SHORE_LAYERS.defaultLand), ...dry], surveyed);
  const land = surveyed.length > 0 ? union(coarse, areaOf(SHORE_LAYERS.surveyedLand)) : coarse;
  const sea = difference([ringOfBox(withBuffer([0, 0, EXTENT, EXTENT]))], land);
  const lakes = difference(areaOf(SHORE_LAYERS.defaultLake), [...surveyed, ...dry]);
  const area = (layer: string, kind: string, runs: Ring[]): Feature[] =>
    runs.length > 0 ? [{ layer, type: RINGS, properties: { kind }, runs }] : [];
  const parts = Object.values(SHORE_LAYERS);
  return [
    ...area('earth', 'earth', land),
    ...area('water', 'ocean', sea),
    ...area('water', 'lake', lakes),
    ...features.filter(({ layer }) => !parts.includes(layer)),
  ];
}
