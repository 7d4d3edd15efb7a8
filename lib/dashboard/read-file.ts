import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { readBytes, respond, splitUrl } from '@/lib/gateway/http';
import { packageFile } from '@/lib/package-files';
import { Problem } from '@/lib/problems';
import { LARGEST_UPLOAD_MB } from '@/lib/spreadsheets/upload-limits';
import { forPerson, parseForm } from './action';

const LIMITS = { timeout: 30_000, killSignal: 'SIGKILL', maxBuffer: 2 ** 27, encoding: 'buffer' } as const;
const querySchema = z.object({
  header: z.enum(['found', 'none']).default('found'),
  sheet: z
    .string()
    .regex(/^\P{Cc}{0,100}$/u)
    .default(''),
});
const tooLarge = (): Problem => new Problem('file_too_large', `A file may be up to ${LARGEST_UPLOAD_MB} MB.`);

async function readApart(bytes: Buffer, { header, sheet }: z.infer<typeof querySchema>): Promise<Buffer<ArrayBuffer>> {
  const folder = await mkdtemp(join(tmpdir(), 'unmap-upload-'));
  try {
    const path = join(folder, 'upload');
    await writeFile(path, bytes);
    const args = ['--max-old-space-size=768', packageFile('dist', 'upload.js'), path, header, sheet];
    return (await promisify(execFile)(process.execPath, args, LIMITS)).stdout;
  } catch (error) {
    // A signal means that it ran out of time or memory.
    throw error instanceof Error && 'signal' in error && error.signal ? tooLarge() : error;
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Each worker reads one file at a time. */
let queue: Promise<unknown> = Promise.resolve();
/** A waiting file is in memory, so each account may have only a few. */
const waiting = new Map<string, number>();
const MOST_WAITING = 3;

function countWaiting(account: string, change: number): void {
  const count = (waiting.get(account) ?? 0) + change;
  if (count > 0) waiting.set(account, count);
  else waiting.delete(account);
}

async function readInTurn(request: Request, options: z.infer<typeof querySchema>): Promise<Buffer<ArrayBuffer>> {
  const bytes = await readBytes(request, LARGEST_UPLOAD_MB * 2 ** 20);
  if (!bytes) throw tooLarge();
  const reading = queue.then(() => readApart(bytes, options));
  queue = reading.then(
    () => {},
    () => {},
  );
  return reading;
}

/** The body is the file, and the reply is its rows. They stay in the browser, which sends them back to be geocoded. */
export const readFile = forPerson(async (_site, request, { account }) => {
  const options = parseForm(querySchema, Object.fromEntries(new URLSearchParams(splitUrl(request).query)));
  if (waiting.get(account) === MOST_WAITING)
    throw new Problem('too_many_attempts', 'Other files are still being read.', ['1']);
  countWaiting(account, 1);
  const json = await readInTurn(request, options).finally(() => countWaiting(account, -1));
  const isProblem = json.toString('utf8', 0, 10) === '{"problem"';
  return respond(json, isProblem ? 400 : 200, { 'content-type': 'application/json', 'cache-control': 'no-store' });
});
