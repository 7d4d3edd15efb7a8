import { getTableColumns, getTableName } from 'drizzle-orm';
import type postgres from 'postgres';
import type { Database } from '@/lib/db/connection';
import { OperatorError } from '@/lib/errors';
import { type Contents, countContents, describeContents } from './contents';
import { type Batch, KEPT_TABLES } from './format';
import type { Backup } from './read';

const COLUMNS = new Map<string, string[]>(
  KEPT_TABLES.map((table) => [getTableName(table), Object.values(getTableColumns(table)).map(({ name }) => name)]),
);

/** Only the columns that the backup has are named, so that those added since then take their defaults. */
async function insert(sql: postgres.TransactionSql, { table, rows }: Batch): Promise<void> {
  const columns = Object.keys(rows[0] ?? {});
  if (!columns.every((column) => COLUMNS.get(table)?.includes(column))) {
    throw new OperatorError(
      'This backup has fields that this release does not know, so a newer one made it. Upgrade unmap to restore it.',
    );
  }
  await sql`
    insert into ${sql(table)} (${sql(columns)})
    select ${sql(columns)} from json_populate_recordset(null::${sql(table)}, ${JSON.stringify(rows)}::text::json)
  `;
}

/** Puts the backup's rows in place of the database's own, in one transaction. */
export function restoreBackup(db: Database, backup: Backup, { replace }: { replace: boolean }): Promise<Contents> {
  const tables = [...COLUMNS.keys()];
  return db.$client.begin(async (sql) => {
    // Reads go on. A key made meanwhile would otherwise slip past the check, or be deleted.
    await sql`lock table ${sql(tables)} in exclusive mode`;
    const present = describeContents(await countContents(sql));
    if (present && !replace)
      throw new OperatorError(`This database already has ${present}. Add --replace to lose them for the backup's.`);
    for (const table of ['verifications', ...tables.toReversed()]) await sql`delete from ${sql(table)}`;
    for await (const batch of backup.batches) await insert(sql, batch);
    await sql`select setval('audit_events_id_seq', greatest(max(id), nextval('audit_events_id_seq'))) from audit_events`;
    // Otherwise the next start would be a first one, and add a key.
    await sql`update deployment set first_started_at = coalesce(first_started_at, now())`;
    return countContents(sql);
  });
}
