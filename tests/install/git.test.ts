import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { expectWorkingInstall } from '../support/install';
import { ROOT } from '../support/machine';

test('the last commit, installed from its git URL, builds itself and serves', { timeout: 1_800_000 }, () =>
  expectWorkingInstall(`git+${pathToFileURL(ROOT)}`),
);
