import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Visitor } from '../support/dashboard';
import { launch, TestDeployment } from '../support/deployment';
import { temporaryFolder } from '../support/machine';

test('the tarball, installed in an empty folder, starts, geocodes, routes and serves the site', {
  timeout: 600_000,
}, async () => {
  const [packed, home] = [temporaryFolder(), temporaryFolder()];
  const pack = await launch('npm', ['pack', '--silent', '--pack-destination', packed]).done;
  expect(pack.code, pack.stderr).toBe(0);
  const install = await launch(
    'npm',
    ['install', '--prefix', home, '--prefer-offline', join(packed, pack.stdout.trim())],
    { cwd: home },
  ).done;
  expect(install.code, install.stderr).toBe(0);

  const app = await TestDeployment.create('embedded', { UNMAP_DATA_DIR: '' });
  Object.assign(app, { cwd: home, command: [join(home, 'node_modules/.bin/unmap')] });
  try {
    await app.start();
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
  } finally {
    await app.stop();
  }
});
