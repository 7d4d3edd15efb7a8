import { once } from 'node:events';
import {
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Visitor } from '../support/dashboard';
import { postgresServer, TestDeployment } from '../support/deployment';
import { logOf, metricsOf, ROUTE, SEARCH, withoutCheckout } from '../support/load';
import { freePort, ROOT, temporaryFolder, until } from '../support/machine';
import { query } from '../support/postgres';

let app;
beforeAll(async () => {
  const env = { UNMAP_WORKERS: '2', UNMAP_LOG_LEVEL: 'debug', UNMAP_METRICS_PORT: String(await freePort()) };
  app = await (await TestDeployment.create('embedded', env)).start();
});
afterAll(() => app.stop());

const lineFor = ({ headers }, message) =>
  until(
    () =>
      logOf(app.server).find(({ request_id, msg }) => request_id === headers.get('x-request-id') && msg === message),
    'the line in the log',
  );

async function doctor(deployment, env) {
  const { code, stdout } = await deployment.launch(['doctor', '--json'], env).done;
  return {
    code,
    ...Object.fromEntries(JSON.parse(stdout).map(({ check, status, detail }) => [check, `${status}: ${detail}`])),
  };
}

describe('metrics', () => {
  test('add up the requests of every worker, by the template of their path', async () => {
    // Each of a visitor's requests is a new connection, and the workers take those in turn.
    const visitor = new Visitor(app);
    for (let x = 0; x < 8; x++) await visitor.request(`/tiles/3/${x}/2?key=${app.key}`);
    const served = async () =>
      Object.entries(await metricsOf(app)).filter(([name]) =>
        name.startsWith('unmap_request_duration_seconds_count{route="/tiles'),
      );
    await expect.poll(served, { timeout: 20_000 }).toEqual([[expect.stringContaining('/tiles/{z}/{x}/{y}'), 8]]);
    expect(new Set(logOf(app.server).map(({ pid }) => pid)).size).toBe(2);
    const metrics = await metricsOf(app);
    expect(metrics).toMatchObject({ 'unmap_up{part="database"}': 1, 'unmap_up{part="router"}': 1 });
    expect(metrics['unmap_worker_memory_bytes{worker="1"}']).toBeGreaterThan(1e7);
  });

  test('are not on the public port', async () => {
    const { status, body } = await app.request('/metrics');
    expect([status, String(body).includes('unmap_requests')]).toEqual([404, false]);
  });
});

describe('the log', () => {
  test('has a line for each request at the debug level, under the id that the caller got', async () => {
    expect(await lineFor(await app.request(SEARCH), 'request')).toEqual({
      level: 'debug',
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      process: 'unmap worker',
      pid: expect.any(Number),
      request_id: expect.any(String),
      method: 'GET',
      route: '/geocode/search',
      status: 200,
      ms: expect.any(Number),
      msg: 'request',
    });
  });

  test('holds no key, address or point, even when the database quotes one in an error', async () => {
    const person = await Visitor.signedUp(app);
    const alter = (text) => app.withStore(({ db }) => db.$client.unsafe(text).simple());
    // Every search now fails with: invalid input syntax for type integer: "Main Street".
    await alter(`
      alter table places rename to real_places;
      create view places as select * from real_places where name::int > 0;
      alter table api_keys rename column ending to gone`);
    const failed = await app.request(`${SEARCH}&key=${app.key}`, { key: null });
    await person.request('/dashboard/keys');
    await alter(
      'drop view places; alter table real_places rename to places; alter table api_keys rename column gone to ending',
    );
    expect(failed.status).toBe(502);
    expect((await lineFor(failed, 'a request failed')).error).toMatchObject({ type: 'PostgresError', code: '22P02' });
    // Next reports the page's failure, by which time it has sent the status.
    await app.server.prints(/a library reported a problem.*\n/);
    expect(logOf(app.server).map(({ error }) => error?.code)).toContain('42703');

    await app.request('/route?from=-85.0123,54.0321&to=-63.1278,46.2352');
    await app.request(`/playground?q=123+Main+St&key=${app.key}`);
    await app.request('/123-Main-St');
    await lineFor(await app.request(ROUTE), 'request');
    const written = app.server.stderr + readFileSync(join(app.env.UNMAP_DATA_DIR, 'run/database.log'), 'utf8');
    expect(withoutCheckout(written)).not.toMatch(/\bmain\b|um_live_|85\.0123|46\.2352|@example|params:/i);
  });
});

describe('unmap doctor', () => {
  test('finds a running server healthy, and says that it has only the sample town', async () => {
    expect(await doctor(app)).toMatchObject({
      code: 0,
      database: 'ok: embedded',
      data: expect.stringMatching(/^warning: No real streets/),
      router: expect.stringMatching(/^ok/),
      server: expect.stringMatching(/^ok: .*geocoding is ready, routing is ready/),
    });
  });

  test('names a missing graph', async () => {
    const routing = join(app.env.UNMAP_DATA_DIR, 'routing');
    const graphs = join(routing, readdirSync(routing)[0], 'graphs');
    renameSync(graphs, `${graphs}.away`);
    const found = await doctor(app);
    renameSync(`${graphs}.away`, graphs);
    expect(found).toMatchObject({ code: 1, router: expect.stringMatching(/^failure: The routing graph is not in/) });
  });

  test('names each part that does not answer, shows no password, and makes nothing', async () => {
    const [folder, closed] = [join(temporaryFolder(), 'data'), await freePort()];
    const found = await doctor(app, {
      UNMAP_DATA_DIR: folder,
      UNMAP_SITE_URL: 'http://maps.example.ca',
      DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${closed}/x`,
      UNMAP_ROUTER_URL: `http://127.0.0.1:${closed}`,
      UNMAP_SMTP_URL: `smtp://me:hunter2@127.0.0.1:${closed}`,
      UNMAP_MAIL_FROM: 'unmap@example.ca',
      UNMAP_BASEMAP: join(folder, 'none.pmtiles'),
    });
    expect(found).toEqual({
      code: 1,
      settings: expect.stringMatching(/^warning: .*plain HTTP/),
      'data folder': expect.stringMatching(/^warning: .*does not exist/),
      database: expect.stringMatching(/^failure: Cannot connect/),
      router: 'failure: the router did not answer',
      basemap: expect.stringMatching(/^failure: UNMAP_BASEMAP/),
      mail: expect.stringMatching(/^failure: .*ECONNREFUSED/),
      server: expect.stringMatching(/^failure: Port \d+ is already in use/),
    });
    expect([JSON.stringify(found).includes('hunter2'), existsSync(folder)]).toEqual([false, false]);
  });

  test('stops at a bad setting', async () => {
    expect(await app.launch(['doctor'], { UNMAP_METRICS_PORT: app.env.PORT }).done).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^✗ settings +UNMAP_METRICS_PORT must differ from PORT.*\n$/),
    });
  });
});

describe('the data folder', () => {
  test('is refused, and left alone, if a newer release made it', async () => {
    const UNMAP_DATA_DIR = temporaryFolder();
    writeFileSync(join(UNMAP_DATA_DIR, 'FORMAT'), 'unmap data folder 2\n');
    for (const command of [['start'], ['key', 'list'], ['doctor']]) {
      const { code, stdout, stderr } = await app.launch(command, { UNMAP_DATA_DIR }).done;
      expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(/newer release.*format is 2.*Upgrade unmap/)]);
    }
    expect(readdirSync(UNMAP_DATA_DIR)).toEqual(['FORMAT']);
  });

  test.skipIf(process.getuid?.() !== 0)('is refused to root if it is another user’s', async () => {
    const UNMAP_DATA_DIR = temporaryFolder();
    mkdirSync(join(UNMAP_DATA_DIR, 'run'));
    chownSync(join(UNMAP_DATA_DIR, 'run'), 4321, 4321);
    for (const command of [['key', 'create'], ['doctor']]) {
      const { code, stdout, stderr } = await app.launch(command, { UNMAP_DATA_DIR }).done;
      expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(/belongs to another user.*#4321/)]);
    }
    expect(readdirSync(UNMAP_DATA_DIR, { recursive: true })).toEqual(['run']);
  });

  test('is refused if its embedded database is of another PostgreSQL', async () => {
    const UNMAP_DATA_DIR = temporaryFolder();
    mkdirSync(join(UNMAP_DATA_DIR, 'postgres'));
    writeFileSync(join(UNMAP_DATA_DIR, 'postgres/PG_VERSION'), '99\n');
    expect(await app.launch(['key', 'list'], { UNMAP_DATA_DIR }).done).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/was made by PostgreSQL 99, and this release embeds/),
    });
  });

  test('has the first format if it names none', async () => {
    const path = join(app.env.UNMAP_DATA_DIR, 'FORMAT');
    rmSync(path);
    expect(await app.unmap('key', 'list')).toContain('unlimited');
    expect(readFileSync(path, 'utf8')).toBe('unmap data folder 1\n');
  });
});

test('a metrics port that is taken stops the start', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => other.close());
  await once(other, 'listening');
  const { port } = other.address();
  const second = await TestDeployment.create('embedded', { UNMAP_METRICS_PORT: String(port) });
  expect(await second.launch(['start']).done).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} is already in use`),
  });
});

test.skipIf(!postgresServer)('instances that start together migrate, load and print a key once', async () => {
  const first = await TestDeployment.create('server', { UNMAP_ROUTER_URL: `http://127.0.0.1:${await freePort()}` });
  const { DATABASE_URL, UNMAP_ROUTER_URL } = first.env;
  const others = await Promise.all(
    [1, 2].map(() => TestDeployment.create('given', { DATABASE_URL, UNMAP_ROUTER_URL })),
  );
  const instances = [first, ...others];
  onTestFinished(() => Promise.all(instances.map((instance) => instance.stop())));
  expect((await doctor(first)).database).toMatch(/^warning: The next start or command will run/);
  await Promise.all(instances.map((instance) => instance.start()));

  const migrations = readdirSync(join(ROOT, 'drizzle')).filter((name) => name.endsWith('.sql'));
  expect(await query(DATABASE_URL, 'select from __drizzle_migrations')).toHaveLength(migrations.length);
  expect((await query(DATABASE_URL, 'select id from datasets order by id')).map(({ id }) => id)).toEqual([1, 2]);
  expect(instances.filter(({ server }) => server.stdout.includes('um_test_'))).toHaveLength(1);
  for (const instance of instances) expect((await instance.request(SEARCH)).status).toBe(200);
});
