import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { postgresServer, TestDeployment } from '../support/deployment';
import { freePort, until } from '../support/machine';
import { query, startPostgres } from '../support/postgres';
import { oneStreet, REGINA, saved } from '../support/towns';

describe.skipIf(!postgresServer)('two gateways, with a primary, a streaming replica and a router of their own', () => {
  let primary;
  let replica;
  let gateways;
  const streetsFound = (q) =>
    Promise.all(gateways.map(async (app) => (await app.search(q, { layers: 'address' })).length));

  beforeAll(async () => {
    primary = await startPostgres();
    const first = await TestDeployment.create('server', {}, primary.url);
    const routerPort = await freePort();
    // Only Linux has a second loopback address.
    const host = process.platform === 'linux' ? '127.0.0.2' : '127.0.0.1';
    await first.launch(['router', '--host', host, '--port', String(routerPort)]).prints(/running at/);
    replica = await startPostgres({ replicaOf: primary });
    const { DATABASE_URL } = first.env;
    const shared = {
      DATABASE_URL,
      DATABASE_READ_URL: Object.assign(new URL(DATABASE_URL), { port: new URL(replica.url).port }).href,
      UNMAP_ROUTER_URL: `http://${host}:${routerPort}`,
    };
    gateways = [first, await TestDeployment.create('given')];
    for (const app of gateways) {
      Object.assign(app.env, shared);
      app.key = first.key;
      await app.start();
    }
  });
  afterAll(async () => {
    for (const app of gateways ?? []) await app.stop();
    await replica?.stop();
    await primary?.stop();
  });

  test('both search and route, and count on the primary', async () => {
    expect(await streetsFound('123 Main St, Sampleton')).not.toContain(0);
    for (const app of gateways)
      expect((await app.get('/route', { from: '-85,54', to: '-85,54.002' })).distanceMeters).toBe(222);
    await expect
      .poll(async () => Number((await query(gateways[0].env.DATABASE_URL, 'select sum(calls) from usage'))[0].sum), {
        timeout: 20_000,
      })
      .toBe(4);
  });

  test('searches go to the replica, and an import keeps the old rows until it has caught up', async () => {
    const [first] = gateways;
    await query(replica.url, 'select pg_wal_replay_pause()');
    const importing = first.launch(['import', saved(oneStreet(REGINA, 'Replica Street'), 'regina')]);
    await until(
      async () =>
        (await query(first.env.DATABASE_URL, "select from datasets where name = 'regina' and state = 'live'")).length >
        0,
      'the import',
    );
    expect(await streetsFound('10 Replica Street')).toEqual([0, 0]);
    expect(await streetsFound('123 Main St, Sampleton')).not.toContain(0);
    expect(importing.ended).toBe(false);
    await query(replica.url, 'select pg_wal_replay_resume()');
    expect((await importing.done).code).toBe(0);
    expect(await streetsFound('10 Replica Street')).toEqual([1, 1]);
  });

  test('without the replica, the primary answers', async () => {
    await replica.stop();
    replica = undefined;
    await expect.poll(() => streetsFound('10 Replica Street').catch(String), { timeout: 20_000 }).toEqual([1, 1]);
    expect(gateways[1].server.stderr).toMatch(/replica in DATABASE_READ_URL failed/);
  });
});
