import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterEach, expect, test } from 'vitest';
import { TestDeployment } from '../support/deployment';
import { fileOf } from '../support/files';
import { until } from '../support/machine';
import { fetchTile, groundAt, pmtilesOf, tileAt } from '../support/tiles';
import { oneStreet, REGINA, saved, sketchAt } from '../support/towns';

let app;
afterEach(() => app.stop());

test('tiles follow imports: streets, shores, and water that the default map has wrong', async () => {
  app = await TestDeployment.create();
  await app.start();
  const etag = async (point) => (await app.request(`/tiles/${tileAt(point, 14).join('/')}`)).headers.get('etag');
  const tileUrl = async () => (await app.get('/styles/base.json')).sources.basemap.tiles[0];
  const streets = async () =>
    ((await fetchTile(app, '/tiles', REGINA, 14)).roads ?? []).map(({ properties, geometry }) => [
      properties.name,
      geometry.type,
    ]);
  const before = [await etag(REGINA), await etag([-100, 55]), await tileUrl()];

  // An island in Hudson Bay, wider than the squares in which shores are settled, and a street in Lake Superior.
  const bay = sketchAt([-86, 59]);
  const shore = [
    [-5000, -5000],
    [5000, -5000],
    [5000, 5000],
    [-5000, 5000],
    [-5000, -5000],
  ];
  bay.way(shore.slice(0, 3), { natural: 'coastline' });
  bay.way(shore.slice(2), { natural: 'coastline' });
  bay.way(
    [
      [0, 0],
      [300, 0],
    ],
    { highway: 'residential', name: 'Island Street' },
  );
  const street = saved(oneStreet(REGINA, 'First Street'), 'first');
  await app.unmap('import', street, saved(bay, 'bay'), saved(oneStreet([-87.2, 48.4], 'Wet Street'), 'wet'));
  for (const zoom of [9, 12, 14]) {
    const spots = [
      [0, 2000],
      [4900, 0],
      [5100, 0],
      [-4000, -4900],
      [-4000, -5100],
    ];
    expect(await Promise.all(spots.map((spot) => groundAt(app, bay.point(spot), zoom)))).toEqual([
      'earth',
      'earth',
      'ocean',
      'earth',
      'ocean',
    ]);
  }
  expect([await groundAt(app, [-87.195, 48.4], 14), await groundAt(app, [-87.195, 48.35], 14)]).toEqual([
    'earth',
    'earth+lake',
  ]);
  const after = [await etag(REGINA), await etag([-100, 55]), await tileUrl()];
  expect(after.map((value, at) => value === before[at])).toEqual([false, true, false]);

  await app.unmap('import', street, '--as', 'overlapping');
  expect(await streets()).toEqual([['First Street', 'LineString']]);
  await app.unmap('sources', 'remove', 'first', 'overlapping');
  expect(await streets()).toEqual([]);
});

const archive = (text) =>
  pmtilesOf(
    [
      [0, 0, 0, text],
      [15, 9000, 11000, 'deep'],
    ],
    { attribution: 'A <b>national</b> map<img src="pixel.png">' },
  );

test('UNMAP_BASEMAP serves a PMTiles file, follows it when it is replaced, and refuses another kind', async () => {
  const path = fileOf('canada.pmtiles', 'not an archive');
  app = await TestDeployment.create('embedded', { UNMAP_BASEMAP: path });
  await expect(app.unmap('start')).rejects.toThrow(/UNMAP_BASEMAP cannot be read as a PMTiles basemap/);
  writeFileSync(path, archive('first'));
  await app.start();
  const replies = await Promise.all(['0/0/0', '15/9000/11000', '3/2/2'].map((tile) => app.request(`/tiles/${tile}`)));
  expect(replies.map(({ status, body }) => [status, body])).toEqual([
    [200, 'first'],
    [200, 'deep'],
    [204, ''],
  ]);
  expect((await app.get('/styles/base.json')).sources.basemap).toMatchObject({
    maxzoom: 15,
    attribution: 'A national map',
  });
  expect((await app.request('/layers/provinces/0/0/0')).status).toBe(200);
  writeFileSync(path, archive('the second'));
  await until(async () => (await app.request('/tiles/0/0/0')).body === 'the second', 'the new file');
});

test('UNMAP_BASEMAP serves a PMTiles URL, and its outage is an error', async () => {
  const bytes = archive('remote');
  const host = createServer((request, response) => {
    const [from, to] = request.headers.range.match(/\d+/g).map(Number);
    response.writeHead(206, { etag: '"1"' }).end(bytes.subarray(from, to + 1));
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  app = await TestDeployment.create('embedded', {
    UNMAP_BASEMAP: `http://127.0.0.1:${host.address().port}/canada.pmtiles`,
  });
  await app.start();
  expect((await app.request('/tiles/0/0/0')).body).toBe('remote');
  host.close();
  host.closeAllConnections();
  expect((await app.request('/tiles/15/9000/11000')).body.code).toBe('upstream_error');
});
