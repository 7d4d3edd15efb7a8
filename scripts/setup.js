// Brings a checkout up to date: dependencies, the compiled command, the default data and the site.
// It runs before anything is installed, so it is plain JavaScript on Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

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

/**
 * Runs a command unless its stamp file shows that it already ran on these inputs.
 * @param {{ title: string, stamp: string, inputs: string[], command: string | undefined }} step
 */
function runIfStale({ title, stamp, inputs, command }) {
  const stampPath = join(root, stamp);
  const isFresh = () => existsSync(stampPath) && readFileSync(stampPath, 'utf8') === fingerprint(inputs);
  if (isFresh()) return;
  const unlock = lockCheckout();
  try {
    if (isFresh()) return;
    const current = fingerprint(inputs);
    rmSync(stampPath, { force: true });
    if (command) run(title, command);
    writeFileSync(stampPath, current);
  } finally {
    unlock();
  }
}

/**
 * @param {string} title
 * @param {string} command
 */
function run(title, command) {
  console.error(`${title}…`);
  const env = { ...process.env, NODE_ENV: /** @type {const} */ ('production'), NEXT_TELEMETRY_DISABLED: '1' };
  const { status, stdout, stderr } = spawnSync(command, {
    cwd: root,
    env,
    shell: true,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n${title} failed: ${command}`);
  process.exit(1);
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
export function setUp({ site, installed = false }) {
  const node = `"${process.execPath}"`;
  const packages = ['package.json', 'package-lock.json'];
  runIfStale({
    title: 'Installing dependencies',
    stamp: 'node_modules/.unmap-stamp',
    inputs: ['package-lock.json'],
    command: installed ? undefined : 'npm ci --include=dev --ignore-scripts --no-audit --no-fund',
  });
  runIfStale({
    title: 'Building the unmap command',
    stamp: 'dist/.command-stamp',
    inputs: [...packages, 'lib', 'scripts/build-command.js'],
    command: `${node} scripts/build-command.js`,
  });
  runIfStale({
    title: 'Collecting the default data',
    stamp: 'dist/.data-stamp',
    inputs: [...packages, 'lib/geo', 'scripts/build-default-data.ts'],
    command: `${node} --import tsx scripts/build-default-data.ts`,
  });
  runIfStale({
    title: 'Making the fonts, icons and default map',
    stamp: 'dist/.map-stamp',
    inputs: ['dist/default-data.json', 'lib/maps', 'scripts/build-map-assets.ts', 'scripts/map-assets'],
    command: `${node} --import tsx scripts/build-map-assets.ts`,
  });
  runIfStale({
    title: 'Preparing the embedded database',
    stamp: 'dist/.database-stamp',
    inputs: ['node_modules/@electric-sql/pglite/package.json', 'scripts/build-empty-database.js'],
    command: `${node} scripts/build-empty-database.js`,
  });
  if (!site) return;
  runIfStale({
    title: 'Building the site',
    stamp: '.next/.site-stamp',
    inputs: [...packages, 'lib', 'app', 'content', 'public', 'next.config.ts', 'proxy.ts'],
    command: `${node} node_modules/next/dist/bin/next build`,
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  // `npm pack` runs the prepare script without installing first.
  setUp({
    site: true,
    installed: process.argv.includes('--installed') && existsSync(join(root, 'node_modules/esbuild')),
  });
}
