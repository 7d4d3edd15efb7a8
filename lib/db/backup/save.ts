import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { getTableName } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { readLiveData } from '@/lib/db/live-data';
import { messageOf, OperatorError } from '@/lib/errors';
import { VERSION } from '@/lib/version';
import { type Contents, countContents } from './contents';
import { BACKUP_FORMAT, type BackupHeader, KEPT_TABLES } from './format';

const BATCH_ROWS = 1_000;

async function readHeader(db: Database): Promise<BackupHeader> {
  // Only the built-in datasets have a checksum, and a start loads those by itself.
  const datasets = (await readLiveData(db)).datasets
    .filter(({ checksum }) => !checksum)
    .map(({ name, layer }) => (layer ? `the layer ${layer.id}` : name));
  return { unmap: 'backup', format: BACKUP_FORMAT, release: VERSION, createdAt: new Date().toISOString(), datasets };
}

async function writeBackup(db: Database, file: FileHandle): Promise<Contents> {
  const checksum = createHash('sha256');
  const writeLine = (line: string): Promise<void> => {
    checksum.update(line);
    return file.appendFile(`${line}\n`);
  };
  await writeLine(JSON.stringify(await readHeader(db)));
  // One snapshot, so that no key is saved without its account.
  const contents = await db.$client.begin('isolation level repeatable read read only', async (sql) => {
    for (const table of KEPT_TABLES.map(getTableName)) {
      const query = sql<{ row: string }[]>`select row_to_json(t)::text as row from ${sql(table)} t`;
      for await (const rows of query.cursor(BATCH_ROWS))
        await writeLine(`{"table":"${table}","rows":[${rows.map(({ row }) => row).join(',')}]}`);
    }
    return countContents(sql);
  });
  await file.appendFile(`${JSON.stringify({ sha256: checksum.digest('hex') })}\n`);
  await file.sync();
  return contents;
}

/** The file appears whole or not at all, and only its owner can read it. */
export async function saveBackup(db: Database, path: string): Promise<Contents> {
  if (existsSync(path)) throw new OperatorError(`${path} already exists, and a backup never replaces a file.`);
  const partial = `${path}.${process.pid}.part`;
  try {
    const file = await open(partial, 'wx', 0o600);
    const contents = await writeBackup(db, file).finally(() => file.close());
    await rename(partial, path);
    return contents;
  } catch (error) {
    await rm(partial, { force: true });
    throw new OperatorError(`${path} was not written: ${messageOf(error)}`);
  }
}
