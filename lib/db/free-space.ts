import { statfsSync } from 'node:fs';
import { OperatorError } from '@/lib/errors';

/** What the embedded database needs to go on serving and to restart: a few of its 16 MB log segments. */
export const RESERVE_BYTES = 64e6;

export function freeBytes(folder: string): number {
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some network and FUSE file systems report no size at all.
  return blocks === 0 ? Infinity : bavail * bsize;
}

export function diskProblem(dataDir: string): string | undefined {
  const free = freeBytes(dataDir);
  if (free >= RESERVE_BYTES) return undefined;
  return `The disk of ${dataDir} is nearly full: it has ${Math.floor(free / 1e6)} MB free, and ${RESERVE_BYTES / 1e6} MB are kept for serving.`;
}

export function checkFreeSpace(dataDir: string): void {
  const problem = diskProblem(dataDir);
  if (problem) throw new OperatorError(`${problem} Make room, and run this again.`);
}
