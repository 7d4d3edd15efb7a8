// npm run bench:canada -- --folder DIR [--share 0.1] [--only register|osm] [--seed N]
// The folder keeps the generated files. Without it, this measures what DATABASE_URL's database already holds.
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { TestDeployment } from '../../support/deployment';
import { seededRandom, temporaryFolder } from '../../support/machine';
import { query, startPostgres } from '../../support/postgres';
import { processTree } from '../../support/processes';
import { accuracy } from '../accuracy';
import { connection, printTable } from '../harness';
import { speed } from '../speed';
import { fullName, openModel, pick } from './model';
import { writeOsm } from './osm';
import { writeRegister } from './register';

const HARD_QUERIES = [
  ...[
    'main',
    'rue',
    '1 st',
    'a',
    'lake',
    'main street',
    '1 main st',
    '100 rue principale',
    '1 1 st',
    'st',
    'tim hortons',
    '10 mian st',
    'main & king',
    'centre',
    '1',
  ].flatMap((q) => [`/geocode/search?q=${encodeURIComponent(q)}`, `/geocode/autocomplete?q=${encodeURIComponent(q)}`]),
  '/geocode/autocomplete?q=100+m&focus=-79.4,43.7',
  '/geocode/search?q=main&focus=-79.4,43.7&limit=50',
  '/geocode/nearby?category=finance.currency_exchange&near=-79.4,43.7&radius=50000',
  '/geocode/nearby?category=shop&near=-79.4,43.7&radius=50000&limit=50',
  '/geocode/reverse?near=-85,80',
  '/geocode/reverse?near=-79.4,43.7&limit=50',
];

const text = { type: 'string' };
const { values } = parseArgs({ options: { folder: text, share: text, only: text, seed: text } });
const seed = Number(values.seed ?? Date.now() % 1_000_000);
const model = openModel(Number(values.share ?? 1));
const megabytesOf = (pid, field) =>
  Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1000;
const secondsSince = (start) => ((performance.now() - start) / 1000).toFixed(1);

/** Every address of a sample of the streets, with the towns weighted by population. */
function sampleRecords(random) {
  const [named, all] = [[], []];
  for (const town of model.towns) {
    for (const street of model.streetsOf(town)) {
      const records = street.buildings.map(({ number, point, postcode }) => ({
        number: String(number),
        street: fullName(street),
        city: town.name,
        region: town.region,
        postcode,
        point,
      }));
      if (random() > 0.04) continue;
      all.push(...records);
      named.push(pick(records, random), pick(records, random));
    }
  }
  return { named, all, unnamed: [], crossings: [], isSample: true };
}

/** Searches twenty times a second until the work ends, and says how that went. */
async function serveDuring(app, work) {
  const times = [];
  let failures = 0;
  while (!work.ended) {
    const start = performance.now();
    const { status } = await app.request('/geocode/search', { params: { q: `${times.length % 500} Main St, Regina` } });
    times.push(performance.now() - start);
    if (status !== 200) failures++;
    await sleep(50);
  }
  const [median, high, most] = [0.5, 0.99, 1].map((share) =>
    times.sort((a, b) => a - b)[Math.ceil(times.length * share) - 1].toFixed(0),
  );
  return `${failures} of ${times.length} searches failed meanwhile: median ${median} ms, 99th percentile ${high}, slowest ${most}.`;
}

function generated(name, write) {
  mkdirSync(values.folder, { recursive: true });
  const path = join(values.folder, name);
  if (!existsSync(path))
    console.log(`Generated ${name}: ${write(model, path).toLocaleString('en-CA')} records or nodes.`);
  return path;
}

function workerPeak(app) {
  const workers = processTree(app.server.child.pid).filter(({ pid }) =>
    readFileSync(`/proc/${pid}/cmdline`, 'utf8').startsWith('unmap worker'),
  );
  return `${Math.max(...workers.map(({ pid }) => megabytesOf(pid, 'VmHWM'))).toFixed(0)} MB`;
}

/** A worker loads Next at its first page. */
async function loadSite(app) {
  for (const path of ['/', '/docs', '/playground', '/dashboard/sign-in']) await app.request(path);
}

async function timeImport(app, path) {
  const [start, run] = [performance.now(), app.launch(['import', path])];
  let peak = 0;
  const watch = setInterval(() => {
    if (!run.ended) peak = Math.max(peak, megabytesOf(run.child.pid, 'VmHWM'));
  }, 1_000);
  const served = await serveDuring(app, run).finally(() => clearInterval(watch));
  const { code, stdout, stderr } = run;
  if (code !== 0) throw new Error(stderr);
  const [{ size }] = await query(
    app.env.DATABASE_URL,
    'select pg_size_pretty(pg_database_size(current_database())) as size',
  );
  console.log(
    `${stdout.trim()} ${secondsSince(start)} s, ${peak.toFixed(0)} MB of memory; the database is now ${size}.\n${served}`,
  );
}

async function timeHardQueries(app) {
  const send = connection({ host: '127.0.0.1', port: app.env.PORT });
  const rows = [];
  for (const path of HARD_QUERIES) {
    const times = [];
    for (let round = 0; round < 7; round++) {
      const start = performance.now();
      const { status } = await send({ path, headers: { authorization: `Bearer ${app.key}` } });
      if (status !== 200) throw new Error(`${path}: ${status}`);
      times.push(performance.now() - start);
    }
    rows.push([`\`${decodeURIComponent(path)}\``, times[0], times.sort((a, b) => a - b)[3]]);
  }
  printTable(
    ['The slowest hard queries', 'First, ms', 'Median, ms'],
    rows
      .sort((a, b) => b[2] - a[2])
      .slice(0, 12)
      .map(([path, ...times]) => [path, ...times.map((ms) => ms.toFixed(1))]),
  );
}

// Generating blocks this process for minutes, which no open connection would outlast.
const files = [];
if (values.folder && values.only !== 'register') files.push(generated('canada.osm.pbf', writeOsm));
if (values.folder && values.only !== 'osm') files.push(generated('register', writeRegister));

process.env.UNMAP_TEST_FOLDER = temporaryFolder();
const { DATABASE_URL, UNMAP_DATA_DIR } = process.env;
const postgres = DATABASE_URL ? undefined : await startPostgres();
const app = await (postgres
  ? TestDeployment.create('server', {}, postgres.url)
  : TestDeployment.create('given', { DATABASE_URL, ...(UNMAP_DATA_DIR && { UNMAP_DATA_DIR }) }));
try {
  await app.start();
  await loadSite(app);
  for (const path of files) await timeImport(app, path);
  if (files.length > 0) console.log(`A worker's peak memory through the imports: ${workerPeak(app)}.`);
  await app.stop();
  const start = performance.now();
  await app.start();
  console.log(`Seed ${seed}. Ready in ${secondsSince(start)} s.`);
  const [random, records] = [seededRandom(seed), sampleRecords(seededRandom(seed))];
  const [{ pid }] = await query(
    app.env.DATABASE_URL,
    'select pid from pg_stat_activity where backend_type = $$checkpointer$$',
  );
  const postgresPid = Number(/PPid:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  await speed(app, records, {
    random,
    count: 6_000,
    postgresPid,
    only: /search|reverse$|nearby|identify|autocomplete|batch/,
    envelopes: ['REST'],
  });
  await timeHardQueries(app);
  await accuracy(app, records, { random, count: 500, showMisses: process.env.MISSES });
  await loadSite(app);
  console.log(`A worker's peak memory, with the site loaded: ${workerPeak(app)}.`);
} finally {
  await app.stop();
  await postgres?.stop();
  rmSync(process.env.UNMAP_TEST_FOLDER, { recursive: true, force: true });
}
