import { chmodSync, chownSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Visitor } from './dashboard';
import { launch, TestDeployment } from './deployment';
import { ordinaryUser } from './machine';

/** Under root, it is then run by an ordinary user who cannot write to the package, as after a global install. */
async function install(source) {
  const folder = mkdtempSync(join(tmpdir(), 'unmap-install-'));
  const [home, user] = [join(folder, 'home'), ordinaryUser()];
  const app = await TestDeployment.create('embedded', { UNMAP_DATA_DIR: '', HOME: home });
  onTestFinished(async () => {
    await app.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }, 120_000);
  const { code, stderr } = await launch('npm', ['install', '--prefix', folder, '--prefer-offline', source], {
    cwd: folder,
  }).done;
  expect(code, stderr).toBe(0);
  chmodSync(folder, 0o755);
  mkdirSync(home);
  if (user.uid) chownSync(home, user.uid, user.gid);
  return Object.assign(app, { cwd: home, user, command: [join(folder, 'node_modules/.bin/unmap')] });
}

/** Installs into an empty folder, starts, and uses each part that needs files of its own. */
export async function expectWorkingInstall(source) {
  const app = await (await install(source)).start();
  expect((await app.search('123 Main St, Sampleton'))[0].layer).toBe('address');
  expect((await app.get('/route', { from: '-85,54', to: '-85,54.002' })).distanceMeters).toBeCloseTo(222, -1);
  const page = await app.get('/docs/api');
  expect((await app.request(/href="([^"]+\.css)/.exec(page)[1])).status).toBe(200);
  expect((await app.get('/.well-known/agent-skills/index.json')).skills).toHaveLength(4);
  for (const path of [
    '/docs/routing',
    '/docs/routing.md',
    '/playground',
    '/og/docs.png',
    '/tiles/3/2/2',
    '/fonts/Noto Sans Regular/0-255.pbf',
  ])
    expect((await app.request(path)).status, path).toBe(200);
  expect(await app.unmap('discover', app.url, '--require-signature')).toMatch(/Signature +verified/);
  const person = await Visitor.signedUp(app);
  expect((await person.request('/dashboard/keys')).body).toContain(person.email);
  expect((await person.ok('/batch/read', Buffer.from('City\nHull\n'))).rows).toHaveLength(1);
  expect((await app.request('/no/such/thing')).body.code).toBe('not_found');
  expect(app.server.stderr).not.toMatch(/EACCES|"level":"error"/);
}
