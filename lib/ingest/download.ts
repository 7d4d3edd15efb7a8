import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseRegion } from '@/lib/address/region';
import { messageOf, OperatorError } from '@/lib/errors';
import { PROVINCES } from '@/lib/geo/provinces';
import { type Progress, percent } from './progress';

const ATTEMPTS_WITHOUT_PROGRESS = 3;
const STALL_MS = 60_000;

/** The name of Geofabrik's extract for a province, a territory or the country. */
export function regionSlug(text: string): string | undefined {
  if (/^(?:canada|ca)$/i.test(text)) return 'canada';
  const code = parseRegion(text);
  return code && PROVINCES[code].names.en.toLowerCase().replaceAll(' ', '-');
}

async function md5Of(path: string): Promise<string> {
  const hash = createHash('md5');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

async function publishedMd5(url: string): Promise<string> {
  const response = await fetch(`${url}.md5`, { signal: AbortSignal.timeout(STALL_MS) });
  const md5 = response.ok ? /^[\da-f]{32}\b/i.exec(await response.text())?.[0] : undefined;
  if (!md5)
    throw new Error(response.ok ? 'its checksum file holds no MD5' : `HTTP ${response.status} for its checksum`);
  return md5.toLowerCase();
}

/** Is told the file's size before any of it is fetched, and may refuse it with an OperatorError. */
type SizeCheck = (bytes: number) => void;

/** Adds the rest of the file to `partial`. */
async function fetchRest(url: string, partial: string, progress: Progress, checkSize?: SizeCheck): Promise<void> {
  const have = sizeOf(partial);
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error('the server stopped sending')), STALL_MS);
  try {
    const response = await fetch(url, { headers: have ? { Range: `bytes=${have}-` } : {}, signal: stalled.signal });
    // Nothing lies past the end: the file is whole.
    if (response.status === 416) return;
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    let received = response.status === 206 ? have : 0;
    const total = received + Number(response.headers.get('content-length') ?? Number.NaN);
    if (total) checkSize?.(total);
    const file = createWriteStream(partial, { flags: received ? 'a' : 'w' });
    await pipeline(
      response.body,
      async function* (chunks: AsyncIterable<Uint8Array>) {
        for await (const chunk of chunks) {
          timer.refresh();
          received += chunk.length;
          const size = `${(received / 1e6).toFixed(1)} MB`;
          progress.detail(total ? `${percent(received / total)}, ${size} of ${(total / 1e6).toFixed(1)}` : size);
          yield chunk;
        }
      },
      file,
    );
  } finally {
    clearTimeout(timer);
    stalled.abort();
  }
}

async function fetchWhole(url: string, partial: string, progress: Progress, checkSize?: SizeCheck): Promise<void> {
  for (let failures = 0; ; ) {
    const before = sizeOf(partial);
    try {
      return await fetchRest(url, partial, progress, checkSize);
    } catch (error) {
      if (error instanceof OperatorError) throw error;
      if (sizeOf(partial) <= before && ++failures >= ATTEMPTS_WITHOUT_PROGRESS) throw error;
      await sleep(500 * failures);
    }
  }
}

/** Downloads a region's extract, or finishes an earlier download of it, and returns the path of the checked file. */
export async function downloadRegion(
  slug: string,
  mirror: string,
  folder: string,
  progress: Progress,
  checkSize?: SizeCheck,
): Promise<string> {
  const name = `${slug}-latest.osm.pbf`;
  const url = `${mirror}/north-america/${slug === 'canada' ? '' : 'canada/'}${name}`;
  const path = join(folder, name);
  const partial = `${path}.part`;
  progress.step(`Downloading ${url}`);
  try {
    const md5 = await publishedMd5(url);
    if (existsSync(path) && (await md5Of(path)) === md5) return path;
    // What an earlier run left may be the start of an older extract, so that gets a second, clean try.
    for (let tries = existsSync(partial) ? 2 : 1; tries > 0; tries--) {
      await fetchWhole(url, partial, progress, checkSize);
      if ((await md5Of(partial)) === md5) {
        renameSync(partial, path);
        return path;
      }
      rmSync(partial);
    }
    throw new Error('it does not match its published checksum');
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    const resume = sizeOf(partial) > 0 ? ' Run the same command again to resume.' : '';
    throw new OperatorError(`Could not download ${url}: ${messageOf(error)}.${resume}`);
  }
}
