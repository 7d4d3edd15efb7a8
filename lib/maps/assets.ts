import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { getOrCreate } from '@/lib/collections';
import { packageFile } from '@/lib/package-files';
import { Payload } from './payload';

export interface Asset {
  type: string;
  payload: Payload;
}

export const ASSET_PATH = /^\/(?:fonts|sprites|maplibre)\//;

const TYPES: Record<string, string> = {
  '.pbf': 'application/x-protobuf',
  '.json': 'application/json',
  '.png': 'image/png',
  '.mjs': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
};

let paths: Set<string> | undefined;
const loaded = new Map<string, Promise<Payload>>();

/** The font, sprite or MapLibre file at a path. Only a path that the build made is ever opened. */
export async function findAsset(asked: string): Promise<Asset | undefined> {
  const folder = packageFile('dist', 'map-assets');
  const known =
    paths ??
    new Set(readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `/${name.replaceAll(sep, '/')}`));
  paths = known;
  const [, stack, range] = /^\/fonts\/([^/]+)\/(\d+-\d+\.pbf)$/.exec(asked) ?? [];
  const font = stack?.split(',').find((name) => known.has(`/fonts/${name}`));
  const path = font ? `/fonts/${font}/${range}` : asked;
  const type = TYPES[extname(path)];
  if (!type || !(font || known.has(path))) return undefined;
  // A script that the fonts lack gets a range with no glyphs, so that the rest of the label is still drawn.
  if (!known.has(path)) return { type, payload: await Payload.of(new Uint8Array()) };
  return { type, payload: await getOrCreate(loaded, path, async () => Payload.of(await readFile(join(folder, path)))) };
}
