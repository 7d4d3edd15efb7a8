import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PassThrough, pipeline, type Readable } from 'node:stream';
import { crc32, createGunzip } from 'node:zlib';
import yauzl from 'yauzl';
import { messageOf } from '@/lib/errors';
import { Problem } from '@/lib/problems';

/** A user's file, which may be inside an archive. It can be read more than once. */
export interface SourceFile {
  name: string;
  /** Where it is, if it is an ordinary file. */
  path?: string;
  /** What is inside it, if it is an xlsx file. */
  workbookParts?: SourceFile[];
  read: () => AsyncIterable<Buffer>;
}

/** Tables and layers shrink up to some 50 times. Only a file that repeats itself to fill memory or a disk goes far past. */
export const MOST_EXPANSION = 200;
/** Whatever its size, an archive may unpack to this many megabytes. */
export const HARMLESS_MB = 100;
export const WORKBOOK_PART = 'xl/workbook.xml';

const CHUNK = 1 << 18;
const NOT_DATA = /(?:^|\/)(?:\.|__MACOSX\/)|\/$/;

async function* checked(name: string, open: () => Promise<Readable>, expectedCrc?: number): AsyncGenerator<Buffer> {
  let crc = 0;
  try {
    for await (const chunk of await open()) {
      if (expectedCrc !== undefined) crc = crc32(chunk, crc);
      yield chunk;
    }
  } catch (error) {
    throw new Problem('damaged_file', `${name} cannot be read, and may be cut off or damaged: ${messageOf(error)}.`);
  }
  if (expectedCrc !== undefined && crc !== expectedCrc)
    throw new Problem('damaged_file', `${name} is damaged: its checksum is wrong.`);
}

function checkExpansion(name: string, packed: number, unpacked: number): void {
  if (unpacked > Math.max(packed * MOST_EXPANSION, HARMLESS_MB * 1e6))
    throw new Problem('file_too_large', `${name} unpacks to more than ${MOST_EXPANSION} times its size.`);
}

/** A gzip file does not say how large it is until its end. */
async function* gunzipped(name: string, packed: number, open: () => Readable): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of checked(name, async () => pipeline(open(), createGunzip(), () => {}))) {
    size += chunk.length;
    checkExpansion(name, packed, size);
    yield chunk;
  }
}

export async function firstBytes(file: SourceFile): Promise<Buffer> {
  for await (const chunk of file.read()) return chunk;
  return Buffer.alloc(0);
}

async function openEntry(path: string, entry: yauzl.Entry): Promise<Readable> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  const stream = await zip.openReadStreamPromise(entry).finally(() => zip.close());
  return pipeline(stream, new PassThrough({ highWaterMark: CHUNK }), () => {});
}

async function zipEntries(path: string): Promise<yauzl.Entry[]> {
  const entries: yauzl.Entry[] = [];
  try {
    for await (const entry of (await yauzl.openPromise(path)).eachEntry()) entries.push(entry);
  } catch (error) {
    throw new Problem(
      'damaged_file',
      `${basename(path)} is a zip file that is cut off or damaged: ${messageOf(error)}`,
    );
  }
  return entries.filter(({ fileName }) => !NOT_DATA.test(fileName));
}

/** The files at a path: the file itself, or those in a folder or an archive. Its kind is told from its content. */
export async function filesAt(path: string): Promise<SourceFile[]> {
  const stats = statSync(path);
  if (stats.isDirectory()) {
    const inside = readdirSync(path)
      .filter((name) => !NOT_DATA.test(name))
      .sort();
    return (await Promise.all(inside.map((name) => filesAt(join(path, name))))).flat();
  }
  const name = basename(path);
  const plain = (): Readable => createReadStream(path, { highWaterMark: CHUNK });
  const file: SourceFile = { name, path, read: () => checked(name, async () => plain()) };
  const magic = (await firstBytes(file)).toString('hex', 0, 4);
  if (magic.startsWith('1f8b'))
    return [{ name: name.replace(/\.gz$/i, ''), read: () => gunzipped(name, stats.size, plain) }];
  if (magic === 'd0cf11e0')
    throw new Problem('old_workbook', `${name} is an old .xls workbook, or has a password. Save it as .xlsx or CSV.`);
  if (magic !== '504b0304') return [file];
  const entries = await zipEntries(path);
  // The reader fails on an entry that is larger than it says.
  checkExpansion(
    name,
    stats.size,
    entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
  );
  const inside = entries.map((entry) => ({
    name: entry.fileName,
    read: () => checked(`${entry.fileName} in ${name}`, () => openEntry(path, entry), entry.crc32),
  }));
  return inside.some((part) => part.name === WORKBOOK_PART) ? [{ ...file, workbookParts: inside }] : inside;
}
