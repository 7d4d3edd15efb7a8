import { Agent, get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hashKey } from '@/lib/accounts/tokens';
import { keysReread, roomInMinute, sql, Visitor } from '../support/dashboard';
import { postgresServer, TestDeployment } from '../support/deployment';
import { freePort, until } from '../support/machine';

const PROCESSES = 4;
/** The manual's margin: 4% of the minute's limit for each process. */
const DEV_MARGIN = 40 * PROCESSES;

describe.skipIf(!postgresServer)('two instances of two workers each, on one Postgres', () => {
  let instances;
  let first;
  const counted = async (key) => {
    const [{ calls }] = await sql(
      first,
      (db) =>
        db`select coalesce(sum(calls), 0)::int as calls from usage join api_keys k on k.id = usage.key where k.hash = ${hashKey(key)}`,
    );
    return calls;
  };

  /** Sends every call at once, over 200 connections, and counts the replies by status. */
  async function flood(keys, calls) {
    const agent = new Agent({ keepAlive: true, maxSockets: 100 });
    const statuses = {};
    const call = (_, at) =>
      new Promise((resolve, reject) => {
        const headers = { 'x-api-key': keys[(at >> 1) % keys.length] };
        get(`${instances[at % 2].url}/layers/parks`, { agent, headers }, (response) => {
          statuses[response.statusCode] = (statuses[response.statusCode] ?? 0) + 1;
          response.resume().on('end', resolve);
        }).on('error', reject);
      });
    await Promise.all(Array.from({ length: calls }, call)).finally(() => agent.destroy());
    return statuses;
  }
  const start = async () => {
    for (const instance of instances) await instance.start();
  };

  beforeAll(async () => {
    // Nothing here routes, and naming a router saves building a graph for each.
    const env = { UNMAP_WORKERS: '2', UNMAP_ROUTER_URL: `http://127.0.0.1:${await freePort()}` };
    first = await TestDeployment.create('server', env);
    instances = [first, await TestDeployment.create('embedded', { ...env, DATABASE_URL: first.env.DATABASE_URL })];
    await start();
  });
  afterAll(() => Promise.all(instances.map((instance) => instance.stop())));

  test.each(['unlimited', 'pro'])(
    '10,000 concurrent calls on the %s plan are counted exactly, through a clean stop',
    async (plan) => {
      const key = await first.unmap('key', 'create', '--plan', plan);
      expect(await flood([key], 10_000)).toEqual({ 200: 10_000 });
      await Promise.all(instances.map((instance) => instance.stop()));
      expect(await counted(key)).toBe(10_000);
      await start();
    },
  );

  test('a crash loses nothing that is a second old', async () => {
    const key = await first.unmap('key', 'create', '--plan', 'unlimited');
    await flood([key], 500);
    await sleep(1_000);
    await Promise.all(instances.map(({ server }) => server.signal('SIGKILL')));
    expect(await counted(key)).toBe(500);
    await start();
  });

  test("the minute's limit holds to within its margin", async () => {
    const key = await first.unmap('key', 'create');
    await roomInMinute(20);
    const { 200: allowed, 429: refused } = await flood([key], 4_000);
    expect(allowed).toBeGreaterThanOrEqual(1_000);
    expect(allowed).toBeLessThanOrEqual(1_000 + DEV_MARGIN);
    expect(allowed + refused).toBe(4_000);
    await until(async () => (await counted(key)) === allowed, 'the counts to be saved');
  });

  test("the month's allowance holds to within its margin, across an account's keys", async () => {
    const person = await Visitor.signedUp(first);
    const keys = [(await person.createKey()).key, (await person.createKey()).key];
    await person.spend(99_300);
    const { 200: allowed } = await flood(keys, 3_000);
    expect(allowed).toBeGreaterThanOrEqual(700);
    expect(allowed).toBeLessThanOrEqual(700 + DEV_MARGIN * keys.length);
  });

  test('a large batch is judged on what the other instance has just used', async () => {
    const key = await first.unmap('key', 'create');
    const batch = (instance) =>
      instance.request('/geocode/batch', { key, body: { queries: Array(600).fill('Hull'), limit: 1 } });
    await roomInMinute(15);
    await flood([key], 8);
    expect([(await batch(instances[0])).status, (await batch(instances[1])).status]).toEqual([200, 429]);
  });

  test('a key revoked on one instance stops on both, and a session holds on both', async () => {
    const person = await Visitor.signedUp(first);
    const { key, id } = await person.createKey();
    expect(await flood([key], 40)).toEqual({ 200: 40 });
    await Object.assign(new Visitor(instances[1]), { cookies: person.cookies }).ok('/keys/revoke', { id });
    await keysReread();
    expect(await flood([key], 40)).toEqual({ 401: 40 });
  });

  test('calls are answered while no write can be made, and counted once one can', async () => {
    const keys = [first.key, await first.unmap('key', 'create')];
    const before = await counted(keys[0]);
    await sql(first, (db) =>
      db.begin(async (tx) => {
        await tx`lock table usage, api_keys in exclusive mode`;
        for (let round = 0; round < 3; round++) {
          expect(await flood(keys, 200)).toEqual({ 200: 200 });
          await keysReread();
        }
      }),
    );
    await until(
      async () => (await counted(keys[0])) === before + 300 && (await counted(keys[1])) === 300,
      'the counts to be saved',
    );
  });
});
