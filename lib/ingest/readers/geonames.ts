// GeoNames' two layouts, both tab-separated with no header: the gazetteer dump, and the postal codes.
import { type LocalityKind, newPlace, type Place } from '@/lib/address/place';
import { extractPostcode, isFsa } from '@/lib/address/postcode';
import { isWgs84, type Point } from '@/lib/geo/point';
import { provinceOfGeonamesCode, provinceOfPostcode } from '@/lib/geo/provinces';
import type { DataRecord } from '@/lib/ingest/records';
import { firstFilled, parseDegrees } from '@/lib/ingest/tables/columns';
import type { SourceFile } from '@/lib/ingest/tables/files';
import { openTable } from '@/lib/ingest/tables/table';
import { pointReader, type Reader } from './reader';

const SYLLABICS = /^[\u1400-\u167f ]+$/;
const LATIN = /^[\p{Script=Latin}\d .'’-]+$/u;

/** By feature code, or else by feature class. */
const CATEGORIES = new Map(
  Object.entries({
    ...{
      PRK: 'recreation.park',
      AIRP: 'transport.airport',
      HSP: 'health.hospital',
      HTL: 'accommodation.hotel',
      SCH: 'education.school',
    },
    ...{
      MUS: 'culture.museum',
      ISL: 'nature.island',
      MT: 'nature.peak',
      PK: 'nature.peak',
      H: 'nature.water',
      T: 'nature.landform',
    },
  }),
);

/** By feature code: a section of a place, or an abandoned or historical one, is no town. */
export function localityKindOf(featureCode: string | undefined, population: number): LocalityKind {
  if (/^PPL[XQHW]$/.test(featureCode ?? '')) return 'part';
  return featureCode && population > 0 ? 'town' : 'settlement';
}

/** GeoNames' alternate names have no language, and mix real names with airport codes and transliterations. */
export function alternateNames(all: string[], isInNunavut: boolean): Pick<Place, 'names' | 'aliases'> {
  const syllabic = all.filter((name) => SYLLABICS.test(name));
  const aliases = [...all.filter((name) => LATIN.test(name) && /^\p{Lu}.*\p{Ll}/u.test(name)), ...syllabic];
  // Elsewhere, syllabics may be Cree or Ojibwe.
  return {
    names: isInNunavut && syllabic[0] ? { iu: syllabic[0] } : null,
    aliases: aliases.length > 0 ? aliases : null,
  };
}

export function postalPlace(code: string, [lng, lat]: Point): Place {
  // A zero marks a rural area.
  const radius = (code.charAt(1) === '0' ? 150_000 : 4_000) / (code.length > 3 ? 20 : 1);
  const region = provinceOfPostcode(code) ?? null;
  return newPlace({
    layer: 'postalcode',
    source: 'geonames',
    sourceId: code.replace(' ', ''),
    name: code,
    postcode: code,
    lng,
    lat,
    region,
    radius,
  });
}

function dumpPlace(cells: string[], [lng, lat]: Point): Place | undefined {
  const [sourceId = '', name = '', , alternates = '', , , featureClass = '', code = '', , , admin1 = ''] = cells;
  // Administrative divisions repeat their towns' names at a point in the middle of nowhere.
  if (featureClass === 'A') return undefined;
  const region = provinceOfGeonamesCode(admin1) ?? null;
  const common = {
    source: 'geonames',
    sourceId,
    name,
    lng,
    lat,
    region,
    ...alternateNames(alternates.split(','), region === 'NU'),
  };
  const population = Math.min(1e8, Math.trunc(Number(cells[14])) || 0);
  if (featureClass === 'P')
    return newPlace({ ...common, layer: 'locality', category: localityKindOf(code, population), population });
  return newPlace({ ...common, layer: 'poi', category: CATEGORIES.get(code) ?? CATEGORIES.get(featureClass) ?? null });
}

function postalRowPlace([, text = '']: string[], point: Point): Place | undefined {
  const code = isFsa(text) ? text.toUpperCase() : extractPostcode(text).postcode;
  return code ? postalPlace(code, point) : undefined;
}

function layoutOf(cells: string[]): 'dump' | 'postal' | undefined {
  const hasPointAt = (at: number): boolean =>
    isWgs84([parseDegrees(cells[at + 1] ?? ''), parseDegrees(cells[at] ?? '')]);
  if (cells.length >= 15 && /^\d+$/.test(cells[0] ?? '') && /^[A-Z]$/.test(cells[6] ?? '') && hasPointAt(4))
    return 'dump';
  return cells.length <= 12 && /^[A-Z]{2}$/.test(cells[0] ?? '') && hasPointAt(9) ? 'postal' : undefined;
}

export async function geonamesReader(file: SourceFile): Promise<Reader | undefined> {
  // With no header, the first row that has one of the layouts tells how the file is delimited.
  const table = await openTable(file, (cells) => (layoutOf(cells) ? 1 : 0));
  if (!table) return undefined;
  const isDump = layoutOf(table.header) === 'dump';
  const latitude = isDump ? 4 : 9;
  return {
    source: 'geonames',
    async *read(context) {
      const pointOf = pointReader(file.name, firstFilled([latitude + 1]), firstFilled([latitude]), context);
      for await (const rows of table.rows({ hasHeader: false })) {
        yield rows.flatMap((row): DataRecord[] => {
          const point = pointOf(row);
          const place = point && (isDump ? dumpPlace(row.cells, point) : postalRowPlace(row.cells, point));
          if (point && !place && !isDump) context.skip('no Canadian postal code', `${file.name}, row ${row.number}`);
          return place ? [{ kind: 'place', place }] : [];
        });
      }
    },
  };
}
