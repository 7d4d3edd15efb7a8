import { geocodeAutocomplete, geocodeBatch, geocodeSearch, geocodeStructured } from './geocoding';
import { dataQuery, getLayer, identifyOperation, listLayersOperation } from './layers';
import { basemapTile, layerTile, mapStyle } from './maps';
import type { Operation } from './operation';
import { geocodeCategories, geocodeNearby, geocodeReverse } from './proximity';
import {
  isochroneOperation,
  matchOperation,
  matrixOperation,
  optimizedRouteOperation,
  routeOperation,
  routingStatusOperation,
} from './routing';
import { usageOperation } from './usage';

/** Everything that the service does. REST's routes, the Agent Card and MCP's tools are all read from here. */
export const OPERATIONS: Operation[] = [
  geocodeSearch,
  geocodeAutocomplete,
  geocodeStructured,
  geocodeBatch,
  geocodeReverse,
  geocodeNearby,
  geocodeCategories,
  routeOperation,
  isochroneOperation,
  matrixOperation,
  optimizedRouteOperation,
  matchOperation,
  routingStatusOperation,
  identifyOperation,
  dataQuery,
  listLayersOperation,
  getLayer,
  layerTile,
  basemapTile,
  mapStyle,
  usageOperation,
];

export type Skill = Operation & Required<Pick<Operation, 'skill'>>;

export const SKILLS = OPERATIONS.filter((operation): operation is Skill => operation.skill !== undefined);

export function findSkill(name: unknown): Skill | undefined {
  return SKILLS.find((skill) => skill.name === name);
}
