import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freeBytes } from '@/lib/db/free-space';

export const NO_DISK = 'this user may not mount a small tmpfs';

/** Nothing if it may not be mounted. It is outside the run's own folder, which PostgreSQL's user cannot enter. */
export function mountSmallDisk(megabytes) {
  const path = mkdtempSync(join(tmpdir(), 'unmap-disk-'));
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', path]).status !== 0)
    return void rmdirSync(path);
  const filler = join(path, 'filler');
  const makeRoom = () => rmSync(filler, { force: true });
  return {
    path,
    makeRoom,
    fill(leaving) {
      makeRoom();
      try {
        writeFileSync(filler, Buffer.alloc(freeBytes(path) - leaving));
      } catch (error) {
        // A database took some of the room meanwhile.
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    unmount() {
      execFileSync('umount', ['-l', path]);
      rmdirSync(path);
    },
  };
}
