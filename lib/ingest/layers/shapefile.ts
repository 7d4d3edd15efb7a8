import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { openDbf, openShp, type Source } from 'shapefile';
import { messageOf, OperatorError } from '@/lib/errors';
import type { SourceFile } from '@/lib/ingest/tables/files';
import { bytesOf, type LayerFile, type RawFeature } from './raw-feature';

const SHP_MAGIC = 9994;
/** Lines and polygons: plain, with heights, and with measures. */
const TYPES_WITH_PARTS = [3, 5, 13, 15, 23, 25];
/** By the language byte of a .dbf file. */
const DOS_CODE_PAGES: Record<number, string> = {
  1: '437',
  2: '850',
  13: '437',
  14: '850',
  25: '437',
  26: '850',
  27: '437',
  28: '863',
  29: '850',
  55: '850',
  108: '863',
};
const DELETED = '*'.charCodeAt(0);

async function recordsOf<T>(file: SourceFile, open: () => Promise<Source<T>>): Promise<T[]> {
  try {
    const source = await open();
    const records: T[] = [];
    for (let next = await source.read(); !next.done; next = await source.read()) records.push(next.value);
    return records;
  } catch (error) {
    throw new OperatorError(`${file.name} cannot be read: ${messageOf(error)}.`);
  }
}

/** The reader makes a date of local midnight, and an invalid one of a blank. */
function plainValue(value: unknown): unknown {
  if (typeof value === 'string') return value.replaceAll('\0', '').trim() || null;
  if (!(value instanceof Date)) return value;
  return value.getFullYear() > 1000 && value.getFullYear() !== 1899 ? value.toLocaleDateString('en-CA') : null;
}

/** A deleted row is kept as nothing, since rows go with shapes by their order. */
async function readTable(
  dbf: SourceFile,
  codePage: string | undefined,
): Promise<(RawFeature['properties'] | undefined)[]> {
  const bytes = await bytesOf(dbf);
  const [count, start, width] =
    bytes.length > 32 ? [bytes.readUInt32LE(4), bytes.readUInt16LE(8), bytes.readUInt16LE(10)] : [1, 32, 1];
  const rows = bytes.subarray(start, start + count * width);
  if (width === 0 || rows.length < count * width) throw new OperatorError(`${dbf.name} is cut off or damaged.`);
  const isUnicode = isUtf8(rows) || /utf-?8|65001/i.test(codePage ?? '');
  const dos =
    /(?<!\d)(?:437|850|863)\b/.exec(codePage ?? '')?.[0] ?? (codePage ? undefined : DOS_CODE_PAGES[bytes[29] ?? 0]);
  // The reader knows no DOS code page. Either way a letter is one byte, so the columns stay where they are.
  if (dos && !isUnicode) rows.set(iconv.encode(iconv.decode(rows, `cp${dos}`), 'windows-1252'));
  const encoding = isUnicode ? 'utf-8' : 'windows-1252';
  const records = await recordsOf(dbf, () => openDbf(bytes.subarray(0, start + rows.length), { encoding }));
  return records.map((record, at) =>
    rows[at * width] === DELETED
      ? undefined
      : Object.fromEntries(Object.entries(record ?? {}).map(([field, value]) => [field, plainValue(value)])),
  );
}

/** The reader copies each part of a line or polygon, so parts that overlap would multiply a small file in memory. */
function hasOrderedParts(shp: Buffer): boolean {
  for (let at = 100; at + 52 <= shp.length; at += 8 + 2 * shp.readUInt32BE(at + 4)) {
    if (!TYPES_WITH_PARTS.includes(shp.readInt32LE(at + 8))) continue;
    const [parts, points] = [shp.readUInt32LE(at + 44), shp.readUInt32LE(at + 48)];
    if (at + 52 + parts * 4 + points * 16 > shp.length) return false;
    const start = (part: number): number => (part < parts ? shp.readUInt32LE(at + 52 + part * 4) : points);
    for (let part = 0; part < parts; part++) if (start(part) > start(part + 1)) return false;
  }
  return true;
}

export async function readShapefile(
  shp: SourceFile,
  dbf?: SourceFile,
  prj?: SourceFile,
  cpg?: SourceFile,
): Promise<LayerFile> {
  const { name } = shp;
  if (!dbf) throw new OperatorError(`${name} has no .dbf file beside it, and that is where the names are.`);
  const bytes = await bytesOf(shp);
  if (bytes.length < 100 || bytes.readInt32BE(0) !== SHP_MAGIC) throw new OperatorError(`${name} is not a Shapefile.`);
  const length = bytes.readInt32BE(24) * 2;
  if (bytes.length < length) throw new OperatorError(`${name} is cut off.`);
  if (!hasOrderedParts(bytes.subarray(0, length)))
    throw new OperatorError(`${name} is damaged: a shape's parts are out of place.`);
  const [crs, codePage] = await Promise.all(
    [prj, cpg].map(async (file) => file && (await bytesOf(file)).toString().trim()),
  );
  const rows = await readTable(dbf, codePage);
  const shapes = await recordsOf(shp, () => openShp(bytes.subarray(0, length)));
  if (shapes.length !== rows.length)
    throw new OperatorError(
      `${name} has ${shapes.length} shapes but ${dbf.name} has ${rows.length} rows, so they are not of the same layer.`,
    );
  return {
    name,
    crs: crs || undefined,
    features: rows.flatMap((properties, at) => (properties ? { properties, geometry: shapes[at] } : [])),
  };
}
