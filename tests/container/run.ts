// Checks the Dockerfile and the compose file where there is no Docker engine. It runs the build stage's commands in a
// folder, and serves the result as the compose file says, on a throwaway PostgreSQL. It needs the Compose client.
import assert from 'node:assert/strict';
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestDeployment } from '../support/deployment';
import { ROUTE, SEARCH } from '../support/load';
import { findProgram, ROOT, temporaryFolder } from '../support/machine';
import { query, startPostgres } from '../support/postgres';

const PASSWORD = 'p@ss/word:%';

const read = (name) => readFileSync(join(ROOT, name), 'utf8');
const matches = (text, pattern) => Array.from(text.matchAll(pattern), ([, found]) => found);
const [, buildStage, finalStage] = read('Dockerfile').split(/^FROM /m);

function composedService(folder) {
  cpSync(join(ROOT, 'compose.yaml'), join(folder, 'compose.yaml'));
  const [program, ...first] = findProgram('docker-compose') ? ['docker-compose'] : ['docker', 'compose'];
  const compose = (dotenv) => {
    writeFileSync(join(folder, '.env'), dotenv);
    return execFileSync(program, [...first, 'config', '--format', 'json'], { cwd: folder, stdio: 'pipe' });
  };
  assert.throws(() => compose(''), /put a password in \.env/);
  return JSON.parse(compose(`POSTGRES_PASSWORD=${PASSWORD}\n`)).services.unmap;
}

function build(folder) {
  for (const name of matches(read('.dockerignore'), /^!(.+)/gm))
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  for (const command of matches(buildStage, /^RUN (.+)/gm)) execSync(command, { cwd: folder, stdio: 'inherit' });
  return join(folder, 'package/bin/unmap.js');
}

/** The database in this URL, on a server that asks its owner for the password. */
async function provide(server, url) {
  const { username, pathname } = new URL(url);
  await query(server.url, `create role ${username} login password '${PASSWORD}'`);
  await query(server.url, `create database ${pathname.slice(1)} owner ${username}`);
  const [{ hba_file }] = await query(server.url, 'show hba_file');
  writeFileSync(hba_file, `host all ${username} all scram-sha-256\n${readFileSync(hba_file, 'utf8')}`);
  await query(server.url, 'select pg_reload_conf()');
  return Object.assign(new URL(url), { host: new URL(server.url).host }).href;
}

const folder = temporaryFolder();
const { environment } = composedService(folder);
const command = build(folder);
const server = await startPostgres();
assert(server, 'PostgreSQL could not be found.');
const app = await TestDeployment.create();
try {
  // Outside a container, 0.0.0.0 would be this machine's own network.
  const DATABASE_URL = await provide(server, environment.DATABASE_URL);
  app.env = { ...environment, ...app.env, HOST: '127.0.0.1', DATABASE_URL };
  Object.assign(app, { command: [command], cwd: folder });
  const [healthCheck] = matches(finalStage, /^HEALTHCHECK .*?CMD (.+)/gm);
  const health = () => spawnSync(healthCheck, { shell: true, env: { ...process.env, ...app.env } }).status;

  assert.equal(health(), 1);
  await app.start(JSON.parse(matches(finalStage, /^CMD (.+)/gm)[0]));
  assert.equal(health(), 0);
  for (const path of [SEARCH, ROUTE, '/tiles/3/2/2', '/fr/docs/operations', '/dashboard/sign-in'])
    assert.equal((await app.request(path)).status, 200, path);
  console.log(await app.unmap('doctor'));
  app.server.child.kill('SIGTERM');
  assert.equal((await app.server.done).code, 0);
  console.log('The package builds, serves, reports its health and stops.');
} finally {
  await app.stop();
  await server.stop();
  for (const path of [folder, join(app.env.UNMAP_DATA_DIR, '..')]) rmSync(path, { recursive: true });
}
