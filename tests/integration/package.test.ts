import { join } from 'node:path';
import { expect, test } from 'vitest';
import { launch } from '../support/deployment';
import { expectWorkingInstall } from '../support/install';
import { temporaryFolder } from '../support/machine';

test('the tarball, installed in an empty folder, starts, geocodes, routes and serves the site', {
  timeout: 600_000,
}, async () => {
  const packed = temporaryFolder();
  const pack = await launch('npm', ['pack', '--silent', '--pack-destination', packed]).done;
  expect(pack.code, pack.stderr).toBe(0);
  await expectWorkingInstall(join(packed, pack.stdout.trim()));
});
