import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { TestDeployment } from '../support/deployment';
import { outcomes, TRY_AGAIN } from '../support/load';
import { freePort, temporaryFolder, until } from '../support/machine';
import { processTree, stillRunning } from '../support/processes';

let app;
afterEach(() => app.stop());

const ROUTE = { params: { from: '-85,54', to: '-85,54.002' } };

test('the first start prints one key with a curl that works, and Ctrl-C stops every process', async () => {
  app = await TestDeployment.create();
  await app.start(['start'], ['npm']);
  const { stdout, child } = app.server;
  expect(stdout.match(/um_test_\w+/g)).toHaveLength(1);
  expect(stdout).toContain(app.url);
  expect(stdout).toContain('npm run -s unmap -- import');
  expect(JSON.parse(execSync(`${/curl .*/.exec(stdout)} -s`))[0].name).toBe('123 Main Street, Sampleton');
  expect(statSync(app.env.UNMAP_DATA_DIR).mode & 0o777).toBe(0o700);

  const processes = processTree(child.pid);
  expect(processes.map(({ title }) => title)).toEqual(
    expect.arrayContaining(['unmap database', 'unmap router', 'unmap worker']),
  );
  expect((await app.request('/')).status).toBe(200);
  await app.stop();
  expect(app.server.stdout).toMatch(/Press Ctrl-C to stop\.\n$/);
  expect(app.server.stderr).toMatch(/Stopped\.\n$/);
  await until(() => stillRunning(processes).length === 0, 'every process to end', 2_000);

  await app.start();
  expect(app.server.stdout).not.toContain('um_test_');
  expect((await app.request('/route', ROUTE)).status).toBe(200);
});

test('SIGTERM to npm alone stops every process too', async () => {
  app = await TestDeployment.create();
  await app.start(['start'], ['npm', 'run', 'unmap', '--']);
  expect(app.server.stdout).toContain('npm run -s unmap -- import');
  const processes = processTree(app.server.child.pid);
  app.server.child.kill('SIGTERM');
  await until(() => stillRunning(processes).length === 0, 'every process to end', 20_000);
  expect((await app.server.done).stderr).toMatch(/Stopped\./);
});

test('the database, the router and a worker each come back after a crash, and none outlives the supervisor', async () => {
  // A path too long for a socket.
  app = await TestDeployment.create('embedded', {
    UNMAP_DATA_DIR: join(temporaryFolder(), 'deep '.repeat(25), 'data'),
  });
  await app.start();
  const find = (title) => processTree(app.server.child.pid).find((found) => found.title === title);
  for (const title of ['unmap database', 'unmap router', 'unmap valhalla', 'unmap worker']) {
    const { pid } = find(title);
    process.kill(pid, 'SIGKILL');
    await until(() => stillRunning([{ pid }]).length === 0, `${title} to end`);
    const succeeds = (path, options) =>
      app.request(path, options).then(
        ({ status }) => status === 200,
        () => false,
      );
    await until(
      async () => (await succeeds('/route', ROUTE)) && succeeds('/identify', { params: { at: '-85,54' } }),
      'an answer',
    );
  }
  const processes = processTree(app.server.child.pid);
  app.server.child.kill('SIGKILL');
  await until(() => stillRunning(processes).length === 0, 'the orphans to end');
  expect(processes.map(({ title }) => title)).toContain('unmap valhalla');
});

test('commands work on a folder that does not exist yet, several at once', async () => {
  app = await TestDeployment.create();
  const keys = await Promise.all([1, 2, 3].map(() => app.unmap('key', 'create')));
  expect(keys).toEqual(Array(3).fill(expect.stringMatching(/^um_live_\w{48}$/)));
  expect((await app.unmap('key', 'list')).split('\n')).toHaveLength(4);
});

test('a public deployment prints no key, and publishes its own address', async () => {
  app = await TestDeployment.create('embedded', {
    UNMAP_SITE_URL: 'https://maps.example.ca',
    UNMAP_API_URL: 'https://api.example.ca/',
  });
  await app.start();
  expect(app.server.stdout + app.server.stderr).not.toMatch(/um_(?:test|live)_/);
  expect((await app.get('/.well-known/agent-card.json')).supportedInterfaces[0].url).toBe('https://api.example.ca/a2a');

  const second = await app.launch(['start'], { PORT: String(await freePort()) }).done;
  expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/already running/) });
  const samePort = await app.launch(['start'], { UNMAP_DATA_DIR: temporaryFolder() }).done;
  expect(samePort).toMatchObject({ code: 1, stderr: expect.stringMatching(/Port \d+ is already in use/) });
});

test('a router that is away costs routes alone a 503, and one that speaks no HTTP a 502', async () => {
  const port = await freePort();
  app = await TestDeployment.create('embedded', { UNMAP_ROUTER_URL: `http://127.0.0.1:${port}` });
  await app.start();
  expect(outcomes([await app.request('/route', ROUTE)])).toEqual([TRY_AGAIN]);
  expect((await app.request('/health')).status).toBe(503);
  expect(await app.search('Iqaluit')).toHaveLength(1);

  for (const [answer, outcome] of [
    [(socket) => socket.resetAndDestroy(), TRY_AGAIN],
    [(socket) => socket.end('HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{'), TRY_AGAIN],
    [(socket) => socket.end('220 ready\r\n'), '502 upstream_error retry-after: null'],
  ]) {
    const router = createServer((socket) => socket.on('error', () => {}).once('data', () => answer(socket)));
    await once(router.listen(port, '127.0.0.1'), 'listening');
    const reply = await app.request('/route', ROUTE).finally(() => router.close());
    expect(outcomes([reply])).toEqual([outcome]);
  }
});

test.skipIf(process.platform !== 'linux')(
  'a library that Valhalla lacks is named, and costs only routing',
  async () => {
    const LD_LIBRARY_PATH = temporaryFolder();
    writeFileSync(join(LD_LIBRARY_PATH, 'libbsd.so.0'), '');
    app = await TestDeployment.create('embedded', { LD_LIBRARY_PATH });
    await app.start();
    expect(app.server.stdout).toMatch(/Routing is off: .*libbsd\.so\.0/);
    expect(await app.unmap('doctor')).toMatch(/! router .*install libbsd0/);
    expect(await app.search('Iqaluit')).toHaveLength(1);
    await app.stop();
    delete app.env.LD_LIBRARY_PATH;
    await app.start();
    expect((await app.request('/route', ROUTE)).status).toBe(200);
  },
);

test.each([
  [{ PORT: 'eighty' }, /PORT must be a whole number/],
  [{ HOST: '0.0.0.0' }, /UNMAP_SITE_URL must say/],
  [{ UNMAP_SITE_URL: 'maps.example.ca' }, /UNMAP_SITE_URL must be an http/],
  [{ UNMAP_WORKERS: '0' }, /UNMAP_WORKERS must be/],
  [{ DATABASE_URL: 'mysql://x' }, /DATABASE_URL must start with postgres/],
])('the setting %j stops the start and names itself', async (env, message) => {
  app = await TestDeployment.create('embedded', env);
  expect(await app.launch(['start']).done).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
});

test.each(['eighty', '0'])('the router refuses the port %s', async (port) => {
  app = await TestDeployment.create();
  expect(await app.launch(['router', '--port', port]).done).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/--port must be a whole number/),
  });
});

test('an unreachable DATABASE_URL is named, without its password', async () => {
  app = await TestDeployment.create('embedded', {
    DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await freePort()}/x`,
  });
  const { code, stderr } = await app.launch(['key', 'create']).done;
  expect([code, stderr.includes('hunter2')]).toEqual([1, false]);
  expect(stderr).toMatch(/Cannot connect to the database in DATABASE_URL/);
});

test('a database from a newer release is refused', async () => {
  app = await TestDeployment.create();
  await app.withStore(
    ({ db }) => db.$client`insert into __drizzle_migrations (hash, created_at) values ('later', 9e12)`,
  );
  expect(await app.launch(['key', 'list']).done).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/newer release/),
  });
});

test('a name index from a newer release is refused', async () => {
  app = await TestDeployment.create();
  await app.withStore(
    ({ db }) => db.$client`insert into datasets (name, source, state, index_version) values ('x', 'csv', 'live', 999)`,
  );
  const { code, stderr } = await app.launch(['key', 'list']).done;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/indexed by a newer release/)]);
});
