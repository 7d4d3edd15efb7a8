import { checkFreeSpace } from '@/lib/db/free-space';
import type { Progress } from './progress';

const CHECK_MS = 20;

/** Work that reports to this stops at its next report once the disk is nearly full, which leaves the rest for serving. */
export function sparingDisk(progress: Progress, dataDir: string): Progress {
  let checkedAt = 0;
  return {
    note: progress.note,
    step(title) {
      checkFreeSpace(dataDir);
      progress.step(title);
    },
    detail(text) {
      progress.detail(text);
      if (Date.now() - checkedAt < CHECK_MS) return;
      checkFreeSpace(dataDir);
      checkedAt = Date.now();
    },
  };
}
