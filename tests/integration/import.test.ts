import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DATABASES, TestDeployment } from '../support/deployment';
import { fileOf, zipOf } from '../support/files';
import { until } from '../support/machine';
import { MONCTON, oneStreet, REGINA, saved, sketchAt } from '../support/towns';

describe.each(DATABASES)('importing into a running server, on the %s database', (database) => {
  let app;
  const regina = oneStreet(REGINA, 'Wascana Street');
  const moncton = oneStreet(MONCTON, 'Petitcodiac Road');
  const addresses = async (query) => (await app.search(query, { layers: 'address' })).map(({ name }) => name);
  const routeStatus = async (sketch) =>
    (await app.request('/route', { body: { from: sketch.point([0, 0]), to: sketch.point([900, 0]) } })).status;
  const served = async () => [
    await addresses('10 Qu’Appelle Drive'),
    await addresses('10 Petitcodiac Road'),
    await routeStatus(regina),
    await routeStatus(moncton),
  ];
  const SERVED = [["10 Qu'Appelle Drive, Regina"], ['10 Petitcodiac Road, Moncton'], 200, 200];
  const leftovers = () =>
    app.withStore(async ({ db }) => {
      const [{ rows }] =
        await db.$client`select count(*)::int as rows from addresses where dataset not in (select id from datasets where state = 'live')`;
      return rows;
    });

  beforeAll(async () => {
    app = await TestDeployment.create(database);
    await app.start();
  });
  afterAll(() => app.stop());

  test('the first real streets go live at once and remove the sample town', async () => {
    expect(await addresses('123 Main St, Sampleton')).toHaveLength(1);
    expect(await app.unmap('import', saved(regina, 'prairie'))).toMatch(/^Imported prairie: 1 streets?, 1 address/);
    expect(await app.search('10 Wascana St')).toMatchObject([
      { address: { city: 'Regina', region: 'SK' }, source: 'osm' },
    ]);
    expect(await routeStatus(regina)).toBe(200);
    expect(await app.search('Sampleton')).toEqual([]);
    expect((await app.request('/route', { params: { from: '-85,54', to: '-85,54.002' } })).body.code).toBe('no_route');
  });

  test('datasets add up, in one graph', async () => {
    await app.unmap('import', saved(moncton, 'maritime'));
    expect([await addresses('10 Wascana St'), await routeStatus(regina), await routeStatus(moncton)]).toEqual([
      ['10 Wascana Street, Regina'],
      200,
      200,
    ]);
  });

  test('a name imported again replaces that dataset alone, and no request sees a gap', async () => {
    const seen = new Set();
    const importing = app.launch(['import', saved(oneStreet(REGINA, "Qu'Appelle Drive"), 'other'), '--as', 'prairie']);
    while (!importing.ended) {
      const here = await app.get('/geocode/reverse', { near: regina.point([100, 15]), layers: 'address' });
      seen.add(`${here.map(({ name }) => name)} ${await routeStatus(regina)}`);
    }
    expect(importing.stdout).toMatch(/^Replaced prairie/);
    expect([...seen]).toEqual(['10 Wascana Street, Regina 200', "10 Qu'Appelle Drive, Regina 200"]);
    expect(await served()).toEqual(SERVED);
    expect(await leftovers()).toBe(0);
  });

  test('overlapping datasets give each thing once, under an id that survives', async () => {
    const [before] = await app.search('10 Petitcodiac Road');
    await app.unmap('import', saved(moncton, 'again'));
    expect((await app.search('10 Petitcodiac Road')).map(({ id }) => id)).toEqual([before.id]);
    expect(await app.search('Petitcodiac Road', { layers: 'street' })).toHaveLength(1);
    expect(await routeStatus(moncton)).toBe(200);
  });

  const whole = readFileSync(saved(oneStreet(REGINA, 'Ruined Street', 500), 'whole'));
  const damaged = Buffer.from(whole).fill(0xff, 300, 340);
  const pointsAlone = sketchAt(REGINA);
  for (const east of [0, 500, 1000]) pointsAlone.node([east, 0]);
  test.each([
    ['cut off between two blocks', saved(pointsAlone, 'prairie'), /looks cut off.*will not replace prairie/],
    ['cut off', fileOf('prairie.osm.pbf', whole.subarray(0, whole.length - 20)), /prairie\.osm\.pbf is cut off/],
    ['damaged', fileOf('prairie.osm.pbf', damaged), /is damaged near byte \d+/],
    ['empty', fileOf('prairie.osm.pbf', ''), /is empty|is not an OpenStreetMap PBF/],
    ['an error page', fileOf('prairie.osm.pbf', '<html>404</html>'), /is not an OpenStreetMap PBF/],
    ['abroad', saved(oneStreet([-122.33, 47.6], 'Pike Street'), 'prairie'), /outside Canada/],
    ['GeoJSON', fileOf('wards.json', JSON.stringify({ type: 'FeatureCollection', features: [] })), /`unmap layer add`/],
    ['a Shapefile', zipOf('wards.zip', { 'wards.shp': 'shapes', 'wards.dbf': 'fields' }), /`unmap layer add`/],
    ['missing', '/no/such/prairie.osm.pbf', /neither a file nor a region/],
  ])('a file that is %s names the cause, and holds back the good file beside it', async (_, path, cause) => {
    const good = saved(oneStreet([-97.14, 49.89], 'Assiniboine Avenue'), 'good');
    expect(await app.launch(['import', good, path]).done).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
    expect(await served()).toEqual(SERVED);
    expect(await addresses('10 Assiniboine Avenue')).toEqual([]);
  });

  test.each([['SIGINT'], ['SIGKILL']])(
    'an import ended by %s changes nothing, and the next clears up',
    async (signal) => {
      const importing = app.launch(['import', saved(oneStreet(REGINA, 'Abandoned Street', 150_000), 'prairie')]);
      await importing.prints(/Loading prairie/);
      await until(leftovers, 'the first rows');
      await importing.signal(signal);
      expect(importing.stderr.includes('Interrupted by SIGINT')).toBe(signal === 'SIGINT');
      expect(await served()).toEqual(SERVED);
      expect(await addresses('10 Abandoned Street')).toEqual([]);

      await app.unmap('import', saved(moncton, 'again'));
      expect(await leftovers()).toBe(0);
      const routing = join(app.env.UNMAP_DATA_DIR, 'routing');
      const counts = ['graphs', 'roads', 'scratch'].map(
        (name) => readdirSync(join(routing, readdirSync(routing)[0], name)).length,
      );
      // One graph, and a folder each for the default data and the three imports.
      expect(counts).toEqual([1, 4, 0]);
    },
  );

  test('two imports at once take turns, and both go live', async () => {
    const sketches = [oneStreet([-113.5, 53.54], 'Jasper Avenue'), oneStreet([-52.71, 47.56], 'Water Street')];
    await Promise.all(sketches.map((sketch, i) => app.unmap('import', saved(sketch, `together-${i}`))));
    expect(await Promise.all(sketches.map(routeStatus))).toEqual([200, 200]);
  });
});

test('the embedded database refuses, before reading it, a table that would not fit beside what it keeps', async () => {
  const app = await TestDeployment.create('embedded');
  const table = (name, rows) => fileOf(name, `Name,Latitude,Longitude\n${'Depot,50.45,-104.6\n'.repeat(rows)}`);
  await app.unmap('import', table('first.csv', 1));
  await app.withStore(
    ({ db }) => db.$client`update datasets set counts = counts || '{"addresses":9900000}' where name = 'first'`,
  );
  const { code, stderr } = await app.launch(['import', table('second.csv', 100_000)]).done;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^(?!.*Reading).*10 million records.*Set DATABASE_URL/s)]);
  expect(await app.unmap('import', table('second.csv', 10))).toMatch(/^Imported second/);
  await app.withStore(
    ({ db }) => db.$client`update datasets set counts = counts || '{"addresses":17000000}' where name = 'first'`,
  );
  expect(await app.unmap('import', table('first.csv', 10))).toMatch(/^Replaced first/);
});
