import type { Gazetteer, Town } from '@/lib/address/gazetteer';
import { getOrCreate } from '@/lib/collections';
import { boxContains } from '@/lib/geo/box';
import type { Point } from '@/lib/geo/point';
import { PROVINCE_CODES } from '@/lib/geo/provinces';
import { type Feature, POINTS, type Properties } from './cells';
import { degreesOf, EXTENT, PIXEL, type Tile, toPlane } from './grid';
import { nameProperties } from './names';

const CAPITALS = new Set(
  "Ottawa ON|Toronto ON|Québec QC|Halifax NS|Fredericton NB|Winnipeg MB|Victoria BC|Charlottetown PE|Regina SK|Edmonton AB|St. John's NL|Yellowknife NT|Whitehorse YT|Iqaluit NU".split(
    '|',
  ),
);

/** The population at which a town appears, by zoom. */
const POPULATION_BY_ZOOM = [Infinity, Infinity, 1_500_000, 300_000, 50_000, 10_000, 2_500, 500, 1];
/** Protomaps' `population_rank` counts these. */
const POPULATION_RANKS = [1, 200, 1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 2e5, 5e5, 1e6, 5e6];
/** North of this parallel a town stands for far more country than its size says. */
const NORTH = 57;

/** No more labels than this could be placed in one square, so a tile need not carry them. */
const CROWD = { square: 64 * PIXEL, labels: 3 };

const isCapital = ({ place }: Town): boolean => CAPITALS.has(`${place.name} ${place.region}`);

function minZoomOf(town: Town): number {
  const { category, population, lat } = town.place;
  if (category === 'part') return town.isFormerCity ? 10 : 12;
  const zoom = POPULATION_BY_ZOOM.findIndex((least) => population * (lat > NORTH ? 40 : 1) >= least);
  return Math.min(isCapital(town) ? 3 : 9, zoom < 0 ? 9 : Math.max(zoom, lat > NORTH ? 4 : 0));
}

function townProperties(town: Town): Properties {
  const { place, isFormerCity } = town;
  const { population, category } = place;
  const rank = POPULATION_RANKS.filter((least) => population >= least).length;
  const size = population >= 50_000 ? 'city' : population >= 2_500 ? 'town' : population > 0 ? 'village' : 'hamlet';
  const part = isFormerCity ? 'macrohood' : 'neighbourhood';
  return {
    kind: category === 'part' ? part : 'locality',
    kind_detail: category === 'part' ? part : size,
    ...nameProperties(place),
    population: population || undefined,
    population_rank: rank,
    capital: isCapital(town) ? 'yes' : undefined,
    min_zoom: minZoomOf(town),
    sort_key: minZoomOf(town) * 1e7 - population,
  };
}

/** The towns and provinces of a tile. They come from the gazetteer, where each has one name from all its sources. */
export function placeFeatures(gazetteer: Gazetteer, tile: Tile): Feature[] {
  const box = degreesOf(tile);
  const spotOf = (point: Point): Point => {
    const [x, y] = toPlane(point, tile.z);
    return [Math.round(x - tile.x * EXTENT), Math.round(y - tile.y * EXTENT)];
  };
  const label = (point: Point, properties: Properties): Feature => ({
    layer: 'places',
    type: POINTS,
    properties,
    runs: [[spotOf(point)]],
  });

  const crowds = new Map<string, { count: number }>();
  const hasRoom = ({ point }: Town): boolean =>
    getOrCreate(crowds, String(spotOf(point).map((units) => Math.floor(units / CROWD.square))), () => ({ count: 0 }))
      .count++ < CROWD.labels;
  const towns = gazetteer
    .inBox(box)
    .filter((town) => minZoomOf(town) <= tile.z)
    .sort((a, b) => minZoomOf(a) - minZoomOf(b) || b.place.population - a.place.population)
    .filter(hasRoom);

  const provinces = PROVINCE_CODES.flatMap((code) => gazetteer.region(code) ?? [])
    .filter(({ lng, lat }) => tile.z >= 2 && tile.z <= 6 && boxContains(box, [lng, lat]))
    .map((place) =>
      label([place.lng, place.lat], {
        kind: 'region',
        ...nameProperties(place),
        ref: place.region ?? undefined,
        min_zoom: 2,
        sort_key: 0,
      }),
    );
  return [...provinces, ...towns.map((town) => label(town.point, townProperties(town)))];
}
