import { describeContents } from '@/lib/db/backup/contents';
import { openBackup } from '@/lib/db/backup/read';
import { restoreBackup } from '@/lib/db/backup/restore';
import { saveBackup } from '@/lib/db/backup/save';
import { lacksDatabase } from '@/lib/db/store';
import { OperatorError } from '@/lib/errors';
import { readSettings } from '@/lib/runtime/settings';
import { checkInputFile, checkOutputFile } from './files';
import { plainText } from './terminal';
import { withStore } from './with-store';

const NOTHING = 'an empty database';

export async function backupCommand(path: string): Promise<void> {
  const settings = readSettings();
  // A scheduled job that runs in the wrong folder must fail, not save a new and empty database.
  if (lacksDatabase(settings))
    throw new OperatorError(`There is no database in ${settings.dataDir}. Set UNMAP_DATA_DIR or DATABASE_URL.`);
  checkOutputFile(path);
  const contents = await withStore(settings, ({ db }) => saveBackup(db, path));
  console.log(`Saved ${describeContents(contents) ?? NOTHING} to ${path}.`);
  console.log('It holds password hashes and signing keys: keep it private.');
}

export async function restoreCommand(path: string, { replace = false }: { replace?: boolean }): Promise<void> {
  const settings = readSettings();
  checkInputFile(path);
  const backup = await openBackup(path);
  const contents = await withStore(settings, ({ db }) => restoreBackup(db, backup, { replace }));
  const { createdAt, datasets } = backup.header;
  console.log(`Restored ${describeContents(contents) ?? NOTHING}, as of ${createdAt}.`);
  if (datasets.length > 0)
    console.log(`A backup holds no map data. Import these if they are missing: ${plainText(datasets.join(', '))}.`);
  console.log('Restart any server that is running on this database, so that it takes the restored signing keys.');
}
