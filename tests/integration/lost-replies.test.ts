import { once } from 'node:events';
import { connect as connectSocket, createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { UNRESTRICTED } from '@/lib/accounts/key-settings';
import { createLoneKey } from '@/lib/accounts/keys';
import { Meter } from '@/lib/accounts/meter';
import { connect, SERVING } from '@/lib/db/connection';
import { openStore } from '@/lib/db/store';
import { keysReread } from '../support/dashboard';
import { postgresServer } from '../support/deployment';
import { temporaryFolder } from '../support/machine';
import { createDatabase } from '../support/postgres';

describe.skipIf(!postgresServer)('usage, over a connection that drops', () => {
  let store;
  let db;
  /** What the proxy is to lose, in order. */
  const losses = [];
  const proxy = createServer((client) => {
    const { port, hostname } = new URL(postgresServer);
    const server = connectSocket(Number(port), hostname);
    const relay = (from, to, kind, pattern) =>
      from
        .on('error', () => {})
        .on('close', () => to.destroy())
        .on('data', (bytes) => {
          if (losses[0] !== kind || !pattern.test(bytes.toString('latin1'))) return void to.write(bytes);
          losses.shift();
          from.destroy();
        });
    relay(client, server, 'request', /geocode/);
    // Postgres sends this tag once it has committed.
    relay(server, client, 'reply', /UPDATE \d/);
  });

  beforeAll(async () => {
    const databaseUrl = await createDatabase(postgresServer);
    store = await openStore({ dataDir: temporaryFolder(), databaseUrl });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    db = connect({ url: Object.assign(new URL(databaseUrl), { port: proxy.address().port }).href }, SERVING);
  });
  afterAll(async () => {
    await db.$client.end({ timeout: 2 });
    await store.close();
    proxy.close();
  });

  async function metered() {
    const { key } = await createLoneKey(store.db, 'unlimited', 'live', { ...UNRESTRICTED, name: '' });
    const meter = new Meter(db);
    const caller = await meter.identify(key);
    return {
      meter,
      call(calls) {
        meter.admit(caller, calls, Date.now());
        meter.bill(caller, 'geocode', calls, Date.now());
      },
      saved: async () => (await store.db.$client`select sum(calls)::int from usage where key = ${caller.id}`)[0].sum,
      known: async () => (await meter.identify(key)).month.calls,
    };
  }

  test.each([['reply'], ['request'], ['reply', 'request', 'reply'], ['request', 'reply', 'reply']])(
    'is counted once when a save loses its %s (case %#)',
    async (...lost) => {
      const { meter, call, saved, known } = await metered();
      losses.push(...lost);
      for (const calls of [1, 20, 300]) {
        call(calls);
        await meter.flush();
      }
      await meter.close();
      await keysReread();
      expect([losses, await saved(), await known()]).toEqual([[], 321, 321]);
    },
  );

  test('is saved in the end, though no other call comes', async () => {
    const { call, saved } = await metered();
    losses.push('request');
    call(7);
    await expect.poll(saved, { timeout: 20_000 }).toBe(7);
    expect(losses).toEqual([]);
  });

  test('leaves no row behind for a process that is long gone', async () => {
    const sql = store.db.$client;
    const [recent, old] = [crypto.randomUUID(), crypto.randomUUID()];
    await sql`insert into meters values (${recent}, 5, now() - interval '1 day'), (${old}, 5, now() - interval '1 year')`;
    const { meter, call } = await metered();
    call(1);
    await meter.close();
    expect(await sql`select id from meters where id in (${recent}, ${old})`).toEqual([{ id: recent }]);
  });
});
