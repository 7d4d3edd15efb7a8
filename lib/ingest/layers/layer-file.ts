import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { OperatorError } from '@/lib/errors';
import { filesAt, type SourceFile } from '@/lib/ingest/tables/files';
import { readGeoJson } from './geojson';
import type { LayerFile } from './raw-feature';
import { readShapefile } from './shapefile';

const SHAPEFILE_PART = /\.(?:shp|shx|dbf|prj|cpg)$/i;
const OTHER_FORMATS = /\.(gpkg|km[lz]|gml|gdbtable|tab|mif|fgb|parquet|gpx)$/i;

const stemOf = (name: string): string => name.replace(/\.[^./]*$/, '').toLowerCase();

/** Any one part of a loose Shapefile stands for all of them. */
async function filesOf(path: string): Promise<SourceFile[]> {
  if (!SHAPEFILE_PART.test(path)) return filesAt(path);
  const parts = readdirSync(dirname(path)).filter(
    (name) => SHAPEFILE_PART.test(name) && stemOf(name) === stemOf(basename(path)),
  );
  return (await Promise.all(parts.map((name) => filesAt(join(dirname(path), name))))).flat();
}

/** Opens the one layer at a path. */
export async function openLayerFile(path: string): Promise<LayerFile> {
  if (!existsSync(path)) throw new OperatorError(`There is no file ${path}.`);
  const files = await filesOf(path);
  const shapes = files.filter(({ name }) => /\.shp$/i.test(name));
  const isAlone = files.length === 1 && !SHAPEFILE_PART.test(path);
  const [file, ...others] =
    shapes.length > 0 ? shapes : files.filter(({ name }) => isAlone || /\.(?:geo)?json$/i.test(name));
  const format = shapes.length === 0 && files.map(({ name }) => OTHER_FORMATS.exec(name)?.[1]).find(Boolean);
  if (format && (!file || isAlone))
    throw new OperatorError(
      `${basename(path)} is in the ${format.toUpperCase()} format. Export it as GeoJSON or a Shapefile.`,
    );
  if (!file) throw new OperatorError(`${path} has no GeoJSON file and no .shp file.`);
  if (others.length > 0) {
    const names = [file, ...others].map(({ name }) => name).join(', ');
    throw new OperatorError(`${path} holds more than one layer: ${names}. Add them one at a time, unzipped.`);
  }
  if (shapes.length === 0) return readGeoJson(file);
  const part = (extension: string): SourceFile | undefined =>
    files.find(({ name }) => name.toLowerCase() === `${stemOf(file.name)}.${extension}`);
  return readShapefile(file, part('dbf'), part('prj'), part('cpg'));
}
