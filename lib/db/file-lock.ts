import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { dataFolder } from './data-folder';

/**
 * Takes a named lock on the data folder and returns what releases it, or nothing if it is held. The system
 * releases it when its holder dies, so there is never a stale one.
 */
export function tryFolderLock(dataDir: string, name: string): (() => void) | undefined {
  const file = openSync(join(dataFolder(dataDir, 'run'), `${name}.lock`), 'a+', 0o600);
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  return undefined;
}
