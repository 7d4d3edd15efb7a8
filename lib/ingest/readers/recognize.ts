import { OperatorError } from '@/lib/errors';
import type { Load } from '@/lib/ingest/embedded-capacity';
import { looksLikePbf } from '@/lib/ingest/osm/pbf-file';
import { filesAt, firstBytes, type SourceFile } from '@/lib/ingest/tables/files';
import { openTable, type Table } from '@/lib/ingest/tables/table';
import { cgndbReader, cgndbScore } from './cgndb';
import { geonamesReader } from './geonames';
import { isLocations, narScore } from './nar';
import { osmReader } from './osm';
import { pointTableReader, pointTableScore } from './point-table';
import type { Reader } from './reader';

export interface Recognized {
  readers: Reader[];
  /** These must be read together with the rest of their release, which may be in other inputs. */
  narTables: Table[];
  /** Other files in a folder or archive. */
  unused: string[];
  loads: Load[];
}

const headerScore = (cells: string[]): number => narScore(cells) || cgndbScore(cells) || pointTableScore(cells);

const SHAPES_FILE = /\.(?:geojson|shp)$/i;
const HOLDS_SHAPES = 'holds shapes, which make a data layer. Add it with `unmap layer add`';

async function whyNot(file: SourceFile): Promise<string> {
  const start = (await firstBytes(file)).toString('utf8', 0, 400);
  if (start.trim() === '') return 'is empty';
  if (/<osm\b/.test(start)) return 'is OpenStreetMap XML. Convert it to PBF, for example with `osmium cat`';
  if (SHAPES_FILE.test(file.name) || /"type"\s*:\s*"Feature(?:Collection)?"/.test(start)) return HOLDS_SHAPES;
  if (/\.pbf$/i.test(file.name)) return 'is not an OpenStreetMap PBF file';
  return 'is not a kind of file that unmap imports. A table needs a header with latitude, longitude, and a name or an address';
}

/** Tells what the files at a path are, from their content. */
export async function recognize(path: string, sheet: string | undefined): Promise<Recognized> {
  const files = await filesAt(path);
  const found: Recognized = { readers: [], narTables: [], unused: [], loads: [] };
  for (const file of files) {
    const isPbf = looksLikePbf(await firstBytes(file));
    const table = isPbf ? undefined : await openTable(file, headerScore, sheet);
    if (isPbf || (table && !file.workbookParts && !isLocations(table.header))) found.loads.push({ file, isOsm: isPbf });
    if (table && narScore(table.header)) found.narTables.push(table);
    else if (table) found.readers.push(cgndbScore(table.header) ? cgndbReader(table) : pointTableReader(table));
    else {
      const reader = isPbf ? await osmReader(file) : await geonamesReader(file);
      if (reader) found.readers.push(reader);
      else if (files.length === 1 || /\.pbf$/i.test(file.name))
        throw new OperatorError(`${file.name} ${await whyNot(file)}.`);
      else found.unused.push(file.name);
    }
  }
  if (found.unused.length < files.length) return found;
  const hasShapes = files.some(({ name }) => SHAPES_FILE.test(name));
  throw new OperatorError(`${path} ${hasShapes ? HOLDS_SHAPES : 'holds no file of a kind that unmap imports'}.`);
}
