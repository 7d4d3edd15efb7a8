import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toCsv } from '@/lib/spreadsheets/csv';
import { TestDeployment } from '../support/deployment';
import { SHARED_DATA, temporaryFolder } from '../support/machine';
import { medianMs, printTable } from './harness';
import { draw } from './records';

function spreadsheetOf(records) {
  const path = join(temporaryFolder(), 'addresses.csv');
  const rows = records.map(({ number, street, city }) => [`${number} ${street}`, city]);
  writeFileSync(path, toCsv([['Address', 'City'], ...rows]));
  return path;
}

async function timeStart(app) {
  const time = await medianMs(() => app.launch(['start']).prints(/Ctrl-C/), 1);
  await app.stop();
  return time;
}

/** Times what people wait for, other than the API. */
export async function waits(app, records, { random, count, postgresUrl }) {
  const page = (path) => async () => {
    const { status } = await app.request(path);
    if (status !== 200) throw new Error(`${path}: ${status}`);
  };
  const command =
    (...args) =>
    () =>
      app.unmap(...args);
  const addLayer = (file, ...options) =>
    command('layer', 'add', join(SHARED_DATA, 'layers', file), '--id', 'timed', '--licence', 'OGL', ...options);
  const addresses = draw([...records.named, ...records.unnamed], count, random);
  const rows = [];

  await app.stop();
  const fresh = await TestDeployment.create(postgresUrl ? 'server' : 'embedded', {}, postgresUrl);
  rows.push(['first start, which loads the default data', await timeStart(fresh)]);
  rows.push(['a later start', await timeStart(app)]);
  rows.push(['`unmap key list`, with no server running', await medianMs(command('key', 'list'))]);
  await app.start();
  for (const [title, work, runs] of [
    ['`unmap key list`, beside a server', command('key', 'list')],
    ['`unmap --help`', command('--help')],
    ['`unmap geocode`, 10 rows', command('geocode', spreadsheetOf(addresses.slice(0, 10))), 3],
    [`\`unmap geocode\`, ${addresses.length} rows`, command('geocode', spreadsheetOf(addresses)), 1],
    ['`unmap layer add`, 0.6 MB', addLayer('vancouver_local_areas.geojson'), 1],
    ['`unmap layer add`, 16 MB', addLayer('federal_electoral_districts_2013.geojson', '--name-field', 'ENNAME'), 1],
    ["the site's first page after a start", page('/'), 1],
    ["the manual's first page", page('/docs/geocoding'), 1],
    ['another page of it, the first time', page('/docs/routing'), 1],
    ['that page again', page('/docs/routing')],
  ])
    rows.push([title, await medianMs(work, runs)]);
  await app.unmap('layer', 'remove', 'timed');
  printTable(['Wait', 'ms'], rows);
}
