import { join } from 'node:path';
import { SHARED_DATA } from '../support/machine';
import { tileAt } from '../support/tiles';
import { FORMS } from './forms';
import { connection, measure, printTable } from './harness';
import { draw } from './records';

const RIDINGS = join(SHARED_DATA, 'layers/federal_electoral_districts_2013.geojson');
const DOWNTOWNS = [
  [-123.12, 49.282],
  [-73.57, 45.503],
  [-79.385, 43.658],
  [-80.49, 43.451],
  [-80.523, 43.465],
];

/** The tile that holds each point, and with `around` its eight neighbours, each once. */
function tilesOf(path, points, zooms, around = [0]) {
  const paths = points.flatMap((point) =>
    zooms.flatMap((zoom) => {
      const [z, x, y] = tileAt(point, zoom);
      return around.flatMap((dx) => around.map((dy) => `${path}/${z}/${x + dx}/${y + dy}`));
    }),
  );
  return [...new Set(paths)].map((each) => ({ path: each }));
}

/** Times a large layer and the tiles, beside the geocoding that they are held to. */
export async function maps(app, records, { random, count, postgresPid }) {
  const startedAt = performance.now();
  await app.unmap('layer', 'add', RIDINGS, '--id', 'ridings', '--name-field', 'ENNAME', '--licence', 'OGL');
  console.log(`\nAdding the 16 MB ridings file: ${((performance.now() - startedAt) / 1000).toFixed(1)} s.`);

  const some = () => draw([...records.named, ...records.unnamed], count, random);
  const points = () => some().map(({ point }) => point.map((degrees) => degrees + (random() - 0.5) / 500));
  const country = () => Array.from({ length: count }, () => [-120 + random() * 45, 49.1 + random() * 10]);
  const identify = (at) => ({ path: `/identify?layers=ridings&at=${at}` });
  const downtown = tilesOf('/tiles', DOWNTOWNS, [13, 14]);
  const others = tilesOf('/tiles', DOWNTOWNS, [12, 13, 14], [-1, 0, 1]).filter(
    ({ path }) => !downtown.some((tile) => tile.path === path),
  );
  // The last number is the share of the requests that warms the server up.
  const cases = [
    [
      'search, clean address',
      some().map((record) => ({ path: `/geocode/search?${new URLSearchParams({ q: FORMS.clean(record) })}` })),
      0.5,
    ],
    ['reverse', points().map((near) => ({ path: `/geocode/reverse?near=${near}` })), 0.5],
    ['identify on the ridings, in the cities', points().map(identify), 0.5],
    ['identify on the ridings, across the country', country().map(identify), 0.5],
    ['uncached tile, around downtown, zooms 12 to 14', others, 0],
    ['uncached tile, downtown, zooms 13 and 14', downtown, 0],
    ['cached tile, downtown', Array.from({ length: count }, (_, n) => downtown[n % downtown.length]), 0.5],
    ['uncached tile, zooms 3 to 9', tilesOf('/tiles', country().slice(0, 40), [3, 4, 5, 6, 7, 8, 9]), 0],
    [
      'uncached overlay tile of the ridings, zooms 3 to 12',
      tilesOf('/layers/ridings', country().slice(0, 40), [3, 6, 9, 12]),
      0,
    ],
    ['style', Array.from({ length: 400 }, () => ({ path: '/styles/base.json?lang=fr' })), 0.5],
  ];
  const server = connection({ host: '127.0.0.1', port: app.env.PORT });
  const send = ({ path }) =>
    server({ path, headers: { authorization: `Bearer ${app.key}`, 'accept-encoding': 'gzip' } });
  const rows = [];
  for (const [title, requests, warmUp] of cases) {
    const { median, p95, cpu } = await measure(
      send,
      requests,
      [app.server.child.pid, ...(postgresPid ? [postgresPid] : [])],
      warmUp,
    );
    rows.push([title, Math.ceil(requests.length * (1 - warmUp)), ...[median, p95, cpu].map((ms) => ms.toFixed(2))]);
  }
  printTable(['Request', 'Timed', 'Median ms', '95th percentile', 'CPU ms'], rows);
}
