import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, OperatorError } from '@/lib/errors';

/** The system cuts a longer socket path short without a word. */
const LONGEST_SOCKET_PATH = 100;

/** A folder inside the data folder. Both are made, for their owner only, if they are missing. */
export function dataFolder(dataDir: string, ...path: string[]): string {
  const folder = join(dataDir, ...path);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new OperatorError(`UNMAP_DATA_DIR cannot be used: ${messageOf(error)}`);
  }
  return folder;
}

/** Root could use anyone's folder, but would leave files in it that its owner cannot open. */
export function checkFolderOwner(dataDir: string): void {
  // The folder itself may be a mount that belongs to anyone. This one is of our own making.
  const owner = process.getuid?.() === 0 && statSync(join(dataDir, 'run'), { throwIfNoEntry: false })?.uid;
  if (owner)
    throw new OperatorError(`${dataDir} belongs to another user. Run this as them: sudo -u '#${owner}' unmap …`);
}

export function embeddedDatabaseFolder(dataDir: string): string {
  return join(dataDir, 'postgres');
}

/** The address of a socket that only the data folder's owner can reach. */
export function privateSocket(dataDir: string, name: string): string {
  const folder = realpathSync(dataFolder(dataDir, 'run'));
  const id = `unmap-${createHash('sha256').update(folder).digest('hex').slice(0, 16)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${id}-${name}`;
  const inside = join(folder, `${name}.sock`);
  if (Buffer.byteLength(inside) <= LONGEST_SOCKET_PATH) return inside;

  // Not os.tmpdir(): processes with different environments must agree on the path.
  const outside = dataFolder('/tmp', id);
  const stats = lstatSync(outside);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.() || stats.mode & 0o077) {
    throw new OperatorError(`${outside} is not private to this user. Remove it, or shorten UNMAP_DATA_DIR.`);
  }
  return join(outside, `${name}.sock`);
}
