import { existsSync, openAsBlob, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { SESSION_SETTINGS } from '@/lib/db/connection';
import { packageFile } from '@/lib/package-files';

const POSTGRES_MAJOR = '19';

/** A line of Postgres's own log. What a statement quotes is never at the start of one. */
const FATAL_LINE = /^[\d-]+ [\d:.]+ \S+ \[\d+\] (?:PANIC|FATAL): +(.*)/;

/**
 * Postgres has given up, as it does when its log meets a full disk. PGlite swallows that and carries on, failing
 * every query from then on. Only a new process recovers.
 */
function exitOnFatal(line: string): boolean {
  const cause = FATAL_LINE.exec(line)?.[1];
  if (cause === undefined) return false;
  console.error(cause);
  return process.exit(1);
}

/** Opens the database in this folder, making it if there is none. The caller must hold the folder's lock. */
export async function openDatabase(folder: string): Promise<PGlite> {
  const { PGlite } = await import('@electric-sql/pglite');
  if (!existsSync(folder)) {
    // Made aside and renamed, so that an interrupted first start leaves no half-made database.
    const staging = `${folder}.new`;
    rmSync(staging, { recursive: true, force: true });
    const loadDataDir = await openAsBlob(packageFile('dist', 'empty-database.tar.gz'), { type: 'application/x-gzip' });
    await (await PGlite.create(staging, { loadDataDir, onStderr: exitOnFatal })).close();
    renameSync(staging, folder);
  }
  const major = readFileSync(join(folder, 'PG_VERSION'), 'utf8').trim();
  if (major !== POSTGRES_MAJOR) {
    throw new Error(`${folder} was made by PostgreSQL ${major}, and this release embeds ${POSTGRES_MAJOR}.`);
  }
  const settings = Object.entries(SESSION_SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  return PGlite.create(folder, { startParams: [...PGlite.defaultStartParams, ...settings], onStderr: exitOnFatal });
}
