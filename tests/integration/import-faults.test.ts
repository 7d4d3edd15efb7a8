import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { TestDeployment } from '../support/deployment';
import { answers, steadyLoad } from '../support/load';
import { until } from '../support/machine';
import { processTree, stillRunning } from '../support/processes';
import { MONCTON, oneStreet, REGINA, saved } from '../support/towns';

describe('an import that is killed under steady load', () => {
  let app;
  const moncton = oneStreet(MONCTON, 'Petitcodiac Road');
  const paths = [
    '/geocode/search?q=10+Petitcodiac+Road',
    `/route?from=${moncton.point([0, 0])}&to=${moncton.point([900, 0])}`,
  ];
  const file = saved(oneStreet(REGINA, 'Abandoned Street', 20_000), 'prairie');
  const isServed = async () => (await app.search('10 Abandoned Street', { layers: 'address' })).length > 0;
  const ask = (text) => app.withStore(({ db }) => db.$client.unsafe(text));

  beforeAll(async () => {
    app = await TestDeployment.create();
    await app.unmap('import', saved(moncton, 'maritime'));
    await app.start();
  });
  afterAll(() => app.stop());

  async function killedAt(reach, input = file, env = {}) {
    const load = steadyLoad(app, paths);
    await load.served();
    const importing = app.launch(['import', input], env);
    await reach(importing);
    const processes = processTree(importing.child.pid);
    // The import alone, not its process group.
    importing.child.kill('SIGKILL');
    await until(() => stillRunning(processes).length === 0, 'its processes to end');
    await load.served();
    expect(answers(await load.stop()).size).toBe(paths.length);
    expect((await importing.done).code).toBe(null);
  }

  test.each(['Reading prairie', 'Joining the roads', 'Loading prairie'])('at "%s" changes nothing', async (stage) => {
    await killedAt((importing) => importing.prints(new RegExp(stage)));
    expect(await isServed()).toBe(false);
  });

  /** Stopped, Valhalla stands for a long build that writes nothing, and so would never notice a death by itself. */
  async function stoppedBuilder(importing) {
    await importing.prints(/Joining the roads/);
    let builder;
    while (!builder && stillRunning([importing.child]).length > 0)
      builder = processTree(importing.child.pid).find(({ title }) => /^\S*valhalla_build_tiles/.test(title));
    process.kill(builder.pid, 'SIGSTOP');
    await importing.prints(/Building the routing graph/);
    return builder.pid;
  }

  test('while it downloads changes nothing', async () => {
    const mirror = createServer((request, response) => {
      if (request.url.endsWith('.md5')) response.end(`${'0'.repeat(32)}  pe.osm.pbf\n`);
      else response.writeHead(200, { 'content-length': 1e6 }).write(Buffer.alloc(1e5));
    });
    await once(mirror.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void mirror.close());
    const env = { UNMAP_OSM_MIRROR: `http://127.0.0.1:${mirror.address().port}` };
    const downloads = join(app.env.UNMAP_DATA_DIR, 'downloads');
    const hasBegun = () => existsSync(downloads) && readdirSync(downloads).length > 0;
    await killedAt(() => until(hasBegun, 'the download'), 'pe', env);
    expect(readdirSync(downloads)).toEqual([expect.stringMatching(/\.part$/)]);
  });

  test('while Valhalla builds the graph takes Valhalla with it', async () => {
    await killedAt(stoppedBuilder);
    expect(await isServed()).toBe(false);
  });

  // The embedded database has one session, so an import can do nothing with it while a test's transaction is open.
  test('as it puts its data in service changes nothing', async () => {
    await killedAt(async (importing) => {
      const builder = await stoppedBuilder(importing);
      await app.withStore(({ db }) =>
        db.$client.begin(async () => {
          process.kill(builder, 'SIGCONT');
          await importing.prints(/Putting it in service/);
          importing.child.kill('SIGSTOP');
        }),
      );
    });
    expect(await isServed()).toBe(false);
  });

  test('just after its data has gone live leaves it live, and the next clears up', async () => {
    await killedAt(({ child }) =>
      app.withStore(({ db }) => {
        const stopIfLive = async (sql) =>
          (await sql`select from datasets where name = 'prairie' and state = 'live'`).length && child.kill('SIGSTOP');
        return until(() => db.$client.begin(stopIfLive), 'the new data');
      }),
    );
    await expect.poll(isServed, { timeout: 20_000 }).toBe(true);
    await app.unmap('sources', 'remove', 'prairie');
    expect(await ask("select from datasets where state <> 'live'")).toHaveLength(0);
    const routing = join(app.env.UNMAP_DATA_DIR, 'routing');
    const count = (name) => readdirSync(join(routing, readdirSync(routing)[0], name)).length;
    expect(['graphs', 'scratch'].map(count)).toEqual([1, 0]);
  });

  test('or that loses its database says so, and changes nothing', async () => {
    const importing = app.launch(['import', saved(oneStreet(REGINA, 'Abandoned Street', 150_000), 'prairie')]);
    await importing.prints(/Loading prairie/);
    const { pid } = processTree(app.server.child.pid).find(({ title }) => title === 'unmap database');
    process.kill(pid, 'SIGKILL');
    expect(await importing.done).toMatchObject({ code: 1, stderr: expect.stringMatching(/The database could not/) });
    await until(async () => (await app.request(paths[0])).status === 200, 'the database');
    expect(await isServed()).toBe(false);
  });
});
