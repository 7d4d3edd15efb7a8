import { readFileSync } from 'node:fs';
import proj4 from 'proj4';
import { z } from 'zod';
import { OperatorError } from '@/lib/errors';
import type { Point } from '@/lib/geo/point';
import { packageFile } from '@/lib/package-files';

export type Projection = (point: Point) => Point;

/** Far finer than any survey, and it drops the noise that a trip through radians leaves. */
const PRECISION = 1e10;

function definitionOf(code: string): string | undefined {
  const definitions = z
    .record(z.string(), z.string())
    .parse(JSON.parse(readFileSync(packageFile('dist', 'projections.json'), 'utf8')));
  return definitions[code];
}

/** From a coordinate system, given as a code or as a .prj file's text, to longitude and latitude. */
export function projectionFrom(crs: string | undefined): Projection {
  if (!crs || /(?:CRS:?8[34]|^(?:.*[:/])?4326)$/i.test(crs)) return (point) => point;
  const title = /^\w+\s*\[\s*"([^"]*)"/.exec(crs)?.[1] ?? crs;
  const code = /^(?:[\w:./-]*[:/])?(\d+)$/.exec(crs)?.[1];
  const definition = code ? definitionOf(code) : crs;
  if (definition && /NAD_?(?:19)?27|North_American_(?:Datum_)?1927|clrk66/i.test(definition)) {
    throw new OperatorError(
      `${title} is on the NAD27 datum, which is up to 200 m from today's. Convert the layer to NAD83 or WGS84.`,
    );
  }
  try {
    const { forward } = proj4(definition ?? '', 'WGS84');
    return (point) => {
      const [lng, lat] = forward(point);
      return [Math.round(lng * PRECISION) / PRECISION, Math.round(lat * PRECISION) / PRECISION];
    };
  } catch {
    throw new OperatorError(
      `The coordinate system ${JSON.stringify(title.slice(0, 80))} is not one that unmap knows. Give its EPSG code with --crs.`,
    );
  }
}
