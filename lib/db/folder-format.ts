import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newerFormat, OperatorError } from '@/lib/errors';
import { checkFolderOwner, dataFolder } from './data-folder';

/** Raise it when a release lays out or writes the folder's files in a way that the one before cannot read. */
const FOLDER_FORMAT = 1;

const FILE = 'FORMAT';

/** Refuses a data folder that is another user's, or that this release cannot read. One that names no format has the first. */
export function checkFolder(dataDir: string): void {
  checkFolderOwner(dataDir);
  const path = join(dataDir, FILE);
  if (!existsSync(path)) return;
  const format = Number(/^unmap data folder (\d+)\s*$/.exec(readFileSync(path, 'utf8'))?.[1]);
  if (!format) throw new OperatorError(`${path} is not unmap's. Check that UNMAP_DATA_DIR names the right folder.`);
  if (format > FOLDER_FORMAT) throw newerFormat(dataDir, format, FOLDER_FORMAT);
}

/** Checks the folder's format, and records it if it is not recorded yet. */
export function claimFolder(dataDir: string): void {
  checkFolder(dataDir);
  const path = join(dataFolder(dataDir), FILE);
  if (existsSync(path)) return;
  const partial = join(dataFolder(dataDir, 'run'), `${FILE}.${process.pid}`);
  writeFileSync(partial, `unmap data folder ${FOLDER_FORMAT}\n`, { flush: true });
  renameSync(partial, path);
}
