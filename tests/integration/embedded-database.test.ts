import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { connect } from '@/lib/db/connection';
import { privateSocket } from '@/lib/db/data-folder';
import { openStore } from '@/lib/db/store';
import { temporaryFolder } from '../support/machine';

const dataDir = temporaryFolder();
const client = () => connect({ socketPath: privateSocket(dataDir, 'database') }).$client;
let store;
let sql;

beforeAll(async () => {
  store = await openStore({ dataDir });
  sql = store.db.$client;
  await sql`create table notes (n int primary key, body text)`;
});
afterAll(() => store.close());

test('several clients pipeline queries, errors and transactions without mixing them up', async () => {
  const clients = Array.from({ length: 4 }, client);
  const work = async (own, n) => {
    if (n % 7 === 0) return own`select 1 / ${0}::int`.catch(({ code }) => (code === '22012' ? n : code));
    if (n % 5 === 0) return own.begin(async (tx) => (await tx`insert into notes values (${n}) returning n`)[0].n);
    return (await own`select ${n}::int as n, ${'x'.repeat(n * 300)}::text`)[0].n;
  };
  const numbers = Array.from({ length: 600 }, (_, n) => n);
  expect(await Promise.all(numbers.map((n) => work(clients[n % 4], n)))).toEqual(numbers);
  await Promise.all(clients.map((own) => own.end()));
});

test('a client that vanishes in a transaction is rolled back, and leaves no statements behind', async () => {
  const own = client();
  await own`begin`;
  await own`insert into notes values (${-1}, 'never committed')`;
  const waiting = sql`select count(*)::int as n from notes where n = -1`.execute();
  await own.end({ timeout: 0 });
  expect(await waiting).toEqual([{ n: 0 }]);
  expect(await sql`select 1 from pg_prepared_statements where statement like ${'%never committed%'}`).toEqual([]);
});

test('the database lives until its last holder has gone, and keeps its rows', async () => {
  const other = await openStore({ dataDir });
  await store.close();
  await other.db.$client`insert into notes values (-2, 'kept')`;
  await other.close();
  store = await openStore({ dataDir });
  expect(await store.db.$client`select body from notes where n = -2`).toEqual([{ body: 'kept' }]);
});

test('its log is cut back while it runs', async () => {
  const folder = join(dataDir, 'postgres', 'pg_wal');
  const segments = () => readdirSync(folder).filter((name) => /^[\dA-F]{24}$/.test(name));
  const [oldest] = segments().sort();
  for (let n = 0; n < 10; n++) await store.db.$client`insert into notes values (${-10 - n}) returning pg_switch_wal()`;
  await expect.poll(segments, { timeout: 20_000 }).not.toContain(oldest);
});

test('it sends more rows than its heap could keep', async () => {
  await store.close();
  vi.stubEnv('NODE_OPTIONS', '--max-old-space-size=100');
  store = await openStore({ dataDir }).finally(vi.unstubAllEnvs);
  for (let round = 0; round < 200; round++)
    expect(await store.db.$client`select repeat('x', 1000) from generate_series(1, 1000)`).toHaveLength(1000);
});
