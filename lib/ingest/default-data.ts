import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { newPlace } from '@/lib/address/place';
import { nameKey } from '@/lib/address/words';
import type { CountryShapes } from '@/lib/geo/country';
import { pointSchema, polygonSchema } from '@/lib/geo/geojson';
import { nestRings } from '@/lib/geo/nest-rings';
import { roundDegrees } from '@/lib/geo/point';
import { largestPolygon, pointInside } from '@/lib/geo/polygon';
import { PROVINCE_CODES, PROVINCES } from '@/lib/geo/provinces';
import { packageFile } from '@/lib/package-files';
import { alternateNames, localityKindOf, postalPlace } from './readers/geonames';
import type { DataRecord } from './records';

/** Changed when the same file gives other rows, so that it is loaded again. */
const LOADED_AS = 'with overlay tiles';

export const defaultDataSchema = z.object({
  border: z.array(polygonSchema),
  provinces: z.array(z.object({ code: z.enum(PROVINCE_CODES), polygons: z.array(polygonSchema) })),
  places: z.array(
    z.object({
      id: z.string().optional(),
      name: z.string(),
      point: pointSchema,
      region: z.enum(PROVINCE_CODES).optional(),
      featureCode: z.string().optional(),
      population: z.number(),
      alternateNames: z.array(z.string()),
    }),
  ),
  postalAreas: z.array(z.object({ code: z.string(), point: pointSchema })),
});

type DefaultData = z.infer<typeof defaultDataSchema>;

function recordsOf({ places, postalAreas, provinces }: DefaultData): DataRecord[] {
  const localities = places.map(({ id, name, point: [lng, lat], region = null, featureCode, population, ...rest }) =>
    newPlace({
      layer: 'locality',
      source: 'geonames',
      sourceId: id ?? `${nameKey(name)}@${lng.toFixed(2)},${lat.toFixed(2)}`,
      name,
      ...alternateNames(rest.alternateNames, region === 'NU'),
      category: localityKindOf(featureCode, population),
      ...{ lng, lat, region, population },
    }),
  );
  const postal = postalAreas.map(({ code, point }) => postalPlace(code, point));
  const regions = provinces.flatMap(({ code, polygons }): DataRecord[] => {
    const { names } = PROVINCES[code];
    const mainland = largestPolygon(polygons) ?? [];
    const [lng = 0, lat = 0] = pointInside(mainland).map(roundDegrees);
    const named = { name: names.en, names, aliases: null };
    const place = newPlace({
      layer: 'region',
      source: 'natural_earth',
      sourceId: code,
      ...named,
      lng,
      lat,
      region: code,
      radius: 500_000,
    });
    const properties = { name_en: names.en, name_fr: names.fr };
    const wound = polygons.flatMap(nestRings);
    return [
      { kind: 'place', place },
      {
        kind: 'area',
        layer: 'provinces',
        key: code,
        ...named,
        province: code,
        properties,
        polygons: wound,
        approximate: true,
      },
    ];
  });
  return [...[...localities, ...postal].map((place): DataRecord => ({ kind: 'place', place })), ...regions];
}

/** Canada's places, postal areas, provinces and border, as they ship with the package. */
export function openDefaultData(): { checksum: string; read: () => { shapes: CountryShapes; records: DataRecord[] } } {
  const bytes = readFileSync(packageFile('dist', 'default-data.json'));
  return {
    checksum: createHash('sha256').update(bytes).update(LOADED_AS).digest('hex'),
    read() {
      const data = defaultDataSchema.parse(JSON.parse(bytes.toString()));
      return { shapes: { border: data.border, provinces: data.provinces }, records: recordsOf(data) };
    },
  };
}
