import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { connect } from '@/lib/db/connection';
import { privateSocket } from '@/lib/db/data-folder';
import { openStore } from '@/lib/db/store';
import { damaged, seeded } from '../support/hostile';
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

function message(type, text = '') {
  const bytes = Buffer.from(`${type}....${text}`, 'latin1');
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

const extended = (statement) =>
  Buffer.concat([
    message('P', `\0${statement}\0\0\0`),
    message('B', '\0'.repeat(8)),
    message('D', 'P\0'),
    message('E', '\0'.repeat(5)),
  ]);

/** Sends the bytes in pieces, and leaves once the bridge has had them. */
async function sendAndLeave(bytes, pieceSize) {
  const socket = createConnection(privateSocket(dataDir, 'database')).on('error', () => {});
  const closed = new Promise((resolve) => socket.on('close', resolve));
  socket.write('\0\0\0\x09\0\x03\0\0\0');
  await once(socket, 'data');
  for (let at = 0; at < bytes.length; at += pieceSize) {
    socket.write(bytes.subarray(at, at + pieceSize));
    await tick();
  }
  socket.resume().end();
  await closed;
}

test('whatever some clients send, and wherever they stop, another is served and nothing unfinished is kept', async () => {
  // It belongs to the session, so it would go with a database that had restarted.
  await sql`create temporary table witness as select 1`;
  const insert = 'insert into notes values (-3)';
  const unfinished = Buffer.concat([message('Q', 'begin\0'), extended(insert), message('H'), message('S')]);
  const harmless = Buffer.concat([extended('select 1'), message('C', 'S\0'), message('S'), message('Q', 'select 2\0')]);
  const anyMessage = fc
    .tuple(
      fc.constantFrom(...'PBDECSQHFdcfpX?'),
      fc.oneof(fc.string({ unit: 'binary-ascii' }), fc.constant('x'.repeat(11_000))),
    )
    .map(([type, text]) => message(type, text));
  const bytes = fc.oneof(
    ...[unfinished, extended(insert)].map((whole) => fc.nat(whole.length).map((end) => whole.subarray(0, end))),
    fc.constantFrom(unfinished, extended(insert)),
    damaged(harmless),
    fc.array(anyMessage, { maxLength: 4 }).map(Buffer.concat),
  );
  const clients = fc.array(fc.tuple(bytes, fc.integer({ min: 1, max: 9 })), { minLength: 1, maxLength: 3 });
  const isServed = fc.asyncProperty(clients, fc.nat(), async (all, n) => {
    const sending = all.map(([sent, pieces]) => sendAndLeave(sent, Math.ceil(sent.length / pieces)));
    const check = () => sql`select ${n}::int as n, (select count(*)::int from notes where n = -3) as kept from witness`;
    expect([await check(), await Promise.all(sending).then(check)].flat()).toEqual(Array(2).fill({ n, kept: 0 }));
  });
  await fc.assert(isServed, { ...seeded(250), endOnFailure: true });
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
