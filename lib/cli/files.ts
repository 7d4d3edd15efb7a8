// Files that are named on the command line.
import { createWriteStream, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { OperatorError } from '@/lib/errors';

/** A pipe will do. */
export function checkInputFile(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new OperatorError(`There is no file ${path}.`);
  if (stats.isDirectory()) throw new OperatorError(`${path} is a folder. Name a file.`);
}

/** Output is written beside its path and then renamed, which would replace a pipe or a device. */
export function checkOutputFile(path: string): void {
  const folder = path.endsWith('/') ? path : dirname(path);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new OperatorError(`There is no folder ${folder}. Make it first.`);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile())
    throw new OperatorError(`${path} is ${stats.isDirectory() ? 'a folder' : 'a pipe or a device'}. Name a file.`);
}

/** The file may be the command's own input, so a failure leaves it as it was, and a private one stays private. */
export async function replaceFile(path: string, text: AsyncIterable<string>): Promise<void> {
  const partial = `${path}.${process.pid}.part`;
  try {
    await pipeline(text, createWriteStream(partial, { mode: statSync(path, { throwIfNoEntry: false })?.mode }));
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
