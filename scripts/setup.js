// Brings a checkout up to date: dependencies, the compiled command, the default data and the site.
// It runs before anything is installed, so it is plain JavaScript on Node's own modules.
import { exec } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string[]} paths files or folders, relative to the checkout */
function fingerprint(paths) {
  const hash = createHash('sha1');
  /** @param {string} path */
  const add = (path) => {
    const absolute = join(root, path);
    if (!existsSync(absolute)) return;
    if (!statSync(absolute).isDirectory()) hash.update(path).update(readFileSync(absolute));
    else for (const name of readdirSync(absolute).sort()) add(join(path, name));
  };
  for (const path of paths) add(path);
  return hash.digest('hex');
}

/** @typedef {{ title: string, stamp: string, inputs: string[], command: string | undefined }} Step */

/** @param {Step} step whose stamp file shows whether it already ran on these inputs */
function isFresh({ stamp, inputs }) {
  const path = join(root, stamp);
  return existsSync(path) && readFileSync(path, 'utf8') === fingerprint(inputs);
}

/** @param {Step[]} steps to run one after the other, skipping those that are fresh */
async function runStale(steps) {
  const env = { ...process.env, NODE_ENV: /** @type {const} */ ('production'), NEXT_TELEMETRY_DISABLED: '1' };
  for (const step of steps) {
    if (isFresh(step)) continue;
    const { title, stamp, inputs, command } = step;
    const current = fingerprint(inputs);
    rmSync(join(root, stamp), { force: true });
    if (command) {
      console.error(`${title}…`);
      await promisify(exec)(command, { cwd: root, env, maxBuffer: 1 << 26 }).catch(({ stdout, stderr }) => {
        throw new Error(`${stdout}${stderr}\n${title} failed: ${command}`);
      });
    }
    writeFileSync(join(root, stamp), current);
  }
}

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Two commands started together on a fresh clone take turns. Returns what ends this one's turn. */
function lockCheckout() {
  const path = join(root, '.setup-lock');
  for (let attempt = 0; ; attempt++) {
    try {
      writeFileSync(path, String(process.pid), { flag: 'wx' });
      return () => rmSync(path, { force: true });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    }
    if (attempt === 1) console.error('Waiting for another command to finish setting up…');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    const holder = Number(readFileSync(path, { encoding: 'utf8', flag: 'a+' }));
    if (!holder || holder === process.pid || !isRunning(holder)) rmSync(path, { force: true });
  }
}

/** @param {{ site: boolean, installed?: boolean }} options `installed`: npm itself has just installed */
export async function setUp({ site, installed = false }) {
  const node = `"${process.execPath}"`;
  const packages = ['package.json', 'package-lock.json'];
  const dependencies = {
    title: 'Installing dependencies',
    stamp: 'node_modules/.unmap-stamp',
    inputs: ['package-lock.json'],
    command: installed ? undefined : 'npm ci --include=dev --ignore-scripts --no-audit --no-fund',
  };
  const command = {
    title: 'Building the unmap command',
    stamp: 'dist/.command-stamp',
    inputs: [...packages, 'lib', 'scripts/build-command.js'],
    command: `${node} scripts/build-command.js`,
  };
  const data = {
    title: 'Collecting the default data',
    stamp: 'dist/.data-stamp',
    inputs: [...packages, 'lib/geo', 'scripts/build-default-data.ts'],
    command: `${node} --import tsx scripts/build-default-data.ts`,
  };
  const map = {
    title: 'Making the fonts, icons and default map',
    stamp: 'dist/.map-stamp',
    inputs: [
      ...packages,
      'dist/default-data.json',
      'lib/geo',
      'lib/maps',
      'scripts/build-map-assets.ts',
      'scripts/map-assets',
    ],
    command: `${node} --import tsx scripts/build-map-assets.ts`,
  };
  const database = {
    title: 'Preparing the embedded database',
    stamp: 'dist/.database-stamp',
    inputs: ['node_modules/@electric-sql/pglite/package.json', 'scripts/build-empty-database.js'],
    command: `${node} scripts/build-empty-database.js`,
  };
  const pages = {
    title: 'Building the site',
    stamp: '.next/.site-stamp',
    inputs: [...packages, 'lib', 'app', 'content', 'next.config.ts', 'proxy.ts'],
    command: `${node} node_modules/next/dist/bin/next build`,
  };
  // The chains share nothing but the dependencies, so they run side by side.
  const chains = [[command, data, map], site ? [database, pages] : [database]];
  if ([dependencies, ...chains.flat()].every(isFresh)) return;
  const unlock = lockCheckout();
  const installing = runStale([dependencies]);
  const outcomes = await Promise.allSettled(chains.map((chain) => installing.then(() => runStale(chain))));
  unlock();
  const failures = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? outcome.reason.message : []));
  if (failures.length === 0) return;
  console.error([...new Set(failures)].join('\n'));
  process.exit(1);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  // `npm pack` runs the prepare script without installing first.
  await setUp({
    site: true,
    installed: process.argv.includes('--installed') && existsSync(join(root, 'node_modules/esbuild')),
  });
}
