import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { migrate } from 'drizzle-orm/postgres-js/migrator';
import { expect, test } from 'vitest';
import { hashKey } from '@/lib/accounts/tokens';
import { connect } from '@/lib/db/connection';
import { privateSocket } from '@/lib/db/data-folder';
import { holdEmbeddedDatabase } from '@/lib/db/embedded/hold';
import { DATABASES, TestDeployment } from '../support/deployment';
import { ROOT, temporaryFolder } from '../support/machine';

const [KEPT, REVOKED] = ['a', 'b'].map((digit) => `um_live_${digit.repeat(48)}`);
const ACCOUNT = '3f0c9a52-6d0e-4c57-9a41-0b7e5d2c8f16';

async function storeAsFirstRelease({ UNMAP_DATA_DIR: dataDir, DATABASE_URL: url }) {
  const migrationsFolder = temporaryFolder();
  cpSync(join(ROOT, 'drizzle'), migrationsFolder, { recursive: true });
  const journalPath = join(migrationsFolder, 'meta/_journal.json');
  const journal = JSON.parse(readFileSync(journalPath, 'utf8'));
  writeFileSync(journalPath, JSON.stringify({ ...journal, entries: journal.entries.slice(0, 1) }));

  const release = url ? undefined : await holdEmbeddedDatabase(dataDir);
  const db = connect(url ? { url } : { socketPath: privateSocket(dataDir, 'database') });
  await migrate(db, { migrationsFolder, migrationsSchema: 'public' });
  const sql = db.$client;
  expect(await sql`select from information_schema.tables where table_name = 'users'`).toHaveLength(0);
  await sql`insert into accounts (id, plan) values (${ACCOUNT}, 'pro')`;
  await sql`insert into api_keys (id, account, name, hash, kind, revoked_at) values
    ('key_kept', ${ACCOUNT}, 'dispatch', ${hashKey(KEPT)}, 'live', null), ('key_gone', ${ACCOUNT}, '', ${hashKey(REVOKED)}, 'live', now())`;
  await sql`insert into usage values ('key_kept', (now() at time zone 'utc')::date, 'route', 1234)`;
  const [{ id }] = await sql`insert into datasets (name, state, source) values ('town', 'live', 'csv') returning id`;
  await sql`insert into places (dataset, id, layer, source, source_id, name, lng, lat, population, radius, city, region, resident)
    values (${id}, 1, 'street', 'csv', '1', 'Quillwort Avenue', -63.13, 46.24, 0, 100, 'Charlottetown', 'PE', false)`;
  await sql`insert into terms values (${id}, 1, -63.13, 46.24, 0.1, 0, 'squillwort')`;
  await sql`insert into addresses values (${id}, 1, -63.131, 46.241, point(-7019850, 5812600), 12, 15, '', '12', null, null, '1')`;
  await sql.end();
  await release?.();
}

test.each(DATABASES)(
  "the first release's data, keys, plans and usage still work on the %s database",
  async (database) => {
    const app = await TestDeployment.create(database);
    await storeAsFirstRelease(app.env);
    try {
      await app.start();
      expect(await app.unmap('key', 'list')).toMatch(
        /^key_kept +live +pro +\S+ +active +1234 +dispatch +- +- +never +all$/m,
      );
      expect((await app.request('/usage', { key: KEPT })).body).toMatchObject({ plan: 'pro', month: { used: 1234 } });
      expect((await app.request('/geocode/search?q=Hull', { key: KEPT })).status).toBe(200);
      expect(await app.search('12 Quilwort Ave, Charlottetown')).toMatchObject([{ layer: 'address', lng: -63.131 }]);
      expect((await app.request('/layers', { key: REVOKED })).status).toBe(401);
      await app.unmap('account', 'plan', 'key_kept', 'dev');
      const rotated = await app.unmap('key', 'rotate', 'key_kept');
      expect((await app.request('/usage', { key: rotated })).body.plan).toBe('dev');
    } finally {
      await app.stop();
    }
  },
);
