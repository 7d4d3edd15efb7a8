import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freeBytes, RESERVE_BYTES } from '@/lib/db/free-space';
import { postgresServer, TestDeployment } from '../support/deployment';
import { answers, logOf, outcomes, ROUTE, SEARCH, savedCalls, steadyLoad, TRY_AGAIN } from '../support/load';
import { until } from '../support/machine';
import { startPostgres } from '../support/postgres';
import { mountSmallDisk, NO_DISK } from '../support/small-disk';
import { oneStreet, REGINA, saved } from '../support/towns';

describe('a full disk under the data folder', () => {
  let disk;
  let app;
  beforeAll(async () => {
    disk = mountSmallDisk(192);
    if (disk)
      app = await (await TestDeployment.create('embedded', { UNMAP_DATA_DIR: join(disk.path, 'data') })).start();
  });
  afterAll(async () => {
    await app?.stop();
    disk?.unmount();
  });

  test('stops an import while there is still room to serve', async ({ skip }) => {
    skip(!disk, NO_DISK);
    disk.fill(RESERVE_BYTES + 4e6);
    const load = steadyLoad(app, [SEARCH, ROUTE]);
    const importing = await app.launch(['import', saved(oneStreet(REGINA, 'Vast Street', 150_000), 'prairie')]).done;
    await load.served();
    expect(answers(await load.stop()).size).toBe(2);
    expect(importing).toMatchObject({ code: 1, stderr: expect.stringMatching(/Reading prairie.*nearly full/s) });
  });

  test('that stops the database gives 503 and names the cause, until there is room', async ({ skip }) => {
    skip(!disk, NO_DISK);
    const key = await app.unmap('key', 'create');
    const load = steadyLoad(app, [SEARCH]);
    await app.withStore(async ({ db }) => {
      disk.fill(0);
      // More than the log's segments hold, as hours of ordinary counting would be.
      const write = () => db.$client`select pg_logical_emit_message(true, 'test', repeat('x', 16000000))`;
      await until(() => write().then(() => false, Boolean), 'a write to fail');
    });
    await until(() => logOf(app.server).some(({ reason }) => /nearly full/.test(reason)), 'the cause in the log');
    expect((await app.launch(['backup', join(disk.path, 'backup')]).done).stderr).toMatch(/nearly full/);
    disk.makeRoom();
    await load.served();
    expect(outcomes(await load.stop()).filter((outcome) => outcome !== '200')).toEqual([TRY_AGAIN]);
    expect((await app.request(ROUTE, { key })).status).toBe(200);
    expect(await app.unmap('import', saved(oneStreet(REGINA, 'Small Street'), 'prairie'))).toMatch(/^Imported/);
  });
});

describe.skipIf(!postgresServer)('a full disk under a database server', () => {
  const vast = () => saved(oneStreet(REGINA, 'Vast Street', 150_000), 'prairie');

  async function servedFrom(part, skip) {
    const disk = mountSmallDisk(192);
    skip(!disk, NO_DISK);
    onTestFinished(disk.unmount);
    const server = await startPostgres({ disks: { [part]: disk.path } });
    onTestFinished(server.stop);
    const app = await TestDeployment.create('server', {}, server.url);
    onTestFinished(() => app.stop());
    return { disk, server, app: await app.start() };
  }

  async function expectOnlyTheNextImport(app) {
    expect(await app.unmap('import', saved(oneStreet(REGINA, 'Small Street'), 'small'))).toMatch(/^Imported/);
    const names = await app.withStore(({ db }) => db.$client`select name from datasets order by id`.values());
    expect(names.flat()).toEqual(['(default)', 'small']);
  }

  test('with its tables stops an import, and costs callers nothing, nor any count', async ({ skip }) => {
    const { disk, app } = await servedFrom('tables', skip);
    // No call has been saved yet, so the first save needs a page.
    disk.fill(0);
    const load = steadyLoad(app, [SEARCH, ROUTE]);
    onTestFinished(load.stop);
    await until(() => logOf(app.server).some(({ error }) => error?.code === '53100'), 'a save to fail');
    await load.served();
    // When only half of a page fits, Postgres names the cause in its hint alone.
    disk.fill(1500.5 * 8192);
    const stopped = await app.launch(['import', vast()]).done;
    expect(stopped).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Loading prairie.*(?:No space|disk space)/s),
    });
    // Its rows' room is given back, so that other writes go on without help.
    expect(freeBytes(disk.path)).toBeGreaterThan(300 * 8192);
    await load.served();
    const replies = await load.stop();
    expect([answers(replies).size, outcomes(replies)]).toEqual([2, ['200']]);

    await expect.poll(() => savedCalls(app), { timeout: 20_000 }).toBe(replies.length);
    disk.makeRoom();
    await expectOnlyTheNextImport(app);
  });

  test('with its log stops an import and the server, which gives 503 until it is back', async ({ skip }) => {
    const { disk, server, app } = await servedFrom('log', skip);
    const load = steadyLoad(app, [SEARCH, ROUTE]);
    onTestFinished(load.stop);
    await load.served();
    disk.fill(0);
    const importing = await app.launch(['import', vast()]).done;
    expect(importing).toMatchObject({ code: 1, stderr: expect.stringMatching(/The database could not finish/) });
    await until(() => load.replies.some(({ status }) => status === 503), 'a refusal');

    disk.makeRoom();
    // It may have given up on its recovery, or still be trying.
    await server.crash();
    await server.restart();
    await load.served();
    const replies = await load.stop();
    expect(outcomes(replies)).toEqual(['200', TRY_AGAIN]);
    const served = replies.filter(({ status }) => status === 200);
    expect(answers(served).size).toBe(2);
    await expect.poll(() => savedCalls(app), { timeout: 20_000 }).toBeGreaterThanOrEqual(served.length);
    expect(await savedCalls(app)).toBeLessThanOrEqual(replies.length);
    await expectOnlyTheNextImport(app);
  });
});
