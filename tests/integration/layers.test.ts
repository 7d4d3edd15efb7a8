import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { everyEnvelope } from '../support/agents';
import { DATABASES, TestDeployment } from '../support/deployment';
import { agreed } from '../support/expect-envelopes';
import { fileOf } from '../support/files';
import { feature, geoJsonOf, rectangle } from '../support/layer-files';
import { areasHolding, fetchTile } from '../support/tiles';
import { saved, sketchAt } from '../support/towns';

const at = (east, north) => [Number((-106 + east / 100).toFixed(6)), Number((52 + north / 100).toFixed(6))];
const box = (west, south, east, north) => [...at(west, south), ...at(east, north)];
const square = (...edges) => rectangle(...box(...edges));

const SHAPES = [
  feature('Lake shore', 'MultiPolygon', [[square(0, 0, 9, 9), square(2, 2, 7, 7)], [square(4, 4, 5, 5)]], {
    depth: 3,
    tags: ['a'],
  }),
  feature('Unclosed', 'Polygon', [square(10, 0, 12, 2).slice(0, -1)]),
  feature('Bow tie', 'Polygon', [[at(20, 0), at(24, 4), at(24, 0), at(20, 4), at(20, 0)]]),
  feature('Overlap', 'MultiPolygon', [[square(5, 10, 8, 13)], [square(6, 11, 9, 14)]]),
  feature('Trail', 'LineString', [at(0, 20), at(10, 30)]),
  feature('<b>Well</b> \u0000№ 1', 'Point', at(20, 20), { constructor: 'x' }),
];

describe.each(DATABASES)("a user's own layers, on the %s database", (database) => {
  let app;
  let call;
  const add = (id, features, ...options) =>
    app.unmap('layer', 'add', geoJsonOf(features), '--id', id, '--name-field', 'name', '--licence', 'CC0', ...options);
  const namesAt = async (point, layers = 'shapes') =>
    (await app.get('/identify', { at: point, layers })).results.map(({ name }) => name);
  const namesIn = async (bbox) =>
    (await app.get('/data/query', { layer: 'shapes', bbox })).results.map(({ name }) => name);

  beforeAll(async () => {
    app = await TestDeployment.create(database);
    await add('shapes', SHAPES);
    await app.start();
    call = await everyEnvelope(app);
  });
  afterAll(() => app.stop());

  test.each([
    ['the outer ring', at(1, 1), ['Lake shore']],
    ['a hole', at(3, 3), []],
    ['an island in the hole', at(4.5, 4.5), ['Lake shore']],
    ['an unclosed ring', at(11, 0.1), ['Unclosed']],
    ['one lobe of a bow tie', at(20.5, 2), ['Bow tie']],
    ['the other', at(23.5, 2), ['Bow tie']],
    ['parts that overlap', at(7, 12), ['Overlap']],
    ['between them', at(22, 3.5), []],
  ])('identify and the overlay agree on %s', async (_, point, names) => {
    expect(await namesAt(point)).toEqual(names);
    for (const zoom of [8, 11, 14]) {
      const { shapes } = await fetchTile(app, '/layers/shapes', point, zoom);
      expect(areasHolding(shapes, point).map(({ properties }) => properties.name)).toEqual(names);
    }
  });

  test('a line or a point is found from a few metres away, and by a box that it enters', async () => {
    const well = '<b>Well</b> № 1';
    expect(
      await Promise.all([at(5, 25.01), at(5, 25.2), at(20.02, 20), at(20.06, 20)].map((point) => namesAt(point))),
    ).toEqual([['Trail'], [], [well], []]);
    const boxes = [
      box(4, 24, 6, 26),
      box(0, 26, 4, 30),
      box(19, 19, 21, 21),
      box(20.01, 19, 21, 21),
      box(2.5, 2.5, 3.5, 3.5),
      box(19, -1, 25, 5),
    ];
    expect(await Promise.all(boxes.map(namesIn))).toEqual([['Trail'], [], [well], [], [], ['Bow tie']]);
    const { shapes } = await fetchTile(app, '/layers/shapes', at(10, 20), 6);
    expect(shapes.map(({ geometry }) => geometry.type)).toEqual(expect.arrayContaining(['LineString', 'Point']));
  });

  test('a hit has its properties and geometry, alike in every envelope', async () => {
    const { result } = agreed(await call('identify', { coordinate: at(1, 1), layers: ['shapes'], geometry: true }));
    const { properties, geometry } = SHAPES[0];
    expect(result.results).toEqual([
      { layer: 'shapes', id: '1', name: 'Lake shore', province: 'SK', properties, geometry },
    ]);
  });

  test('an empty answer says whether the layer covers the place', async () => {
    const said = async (skill, args) => agreed(await call(skill, args)).summary;
    expect(await said('identify', { coordinate: at(3, 3), layers: ['shapes'] })).toMatch(
      /Nothing in shapes here, though the layer covers this point/,
    );
    expect(await said('identify', { coordinate: [-63.57, 44.65], layers: ['shapes', 'parks'] })).toMatch(
      /shapes does not cover this point.*Saskatchewan.*\nparks does not cover/,
    );
    expect(await said('data_query', { layer: 'shapes', bbox: box(-50, 0, -40, 9) })).toMatch(/does not cover this box/);
  });

  test('a complete layer covers its whole jurisdiction', async () => {
    await add('wells', SHAPES.slice(-1), '--complete', '--jurisdiction', 'CA-SK');
    const said = async (coordinate) => agreed(await call('identify', { coordinate, layers: ['wells'] })).summary;
    expect([await said([-104.6, 50.45]), await said([-114, 51])]).toEqual([
      expect.stringMatching(/covers this point/),
      expect.stringMatching(/does not cover/),
    ]);
  });

  test('what the operator does not say of a layer is worked out', async () => {
    expect(await app.get('/layers/shapes')).toMatchObject({
      display_name: { en: 'shapes', fr: 'shapes' },
      licence: 'CC0',
      attribution: 'CC0',
      coverage: expect.stringMatching(
        /^6 features, only around .*Saskatchewan, within \[-106, 52, -105.7\d, 52.3\d?\]/,
      ),
      jurisdiction: ['CA-SK'],
    });
    const listed = async (jurisdiction) =>
      (await app.get('/layers', { jurisdiction })).some(({ id }) => id === 'shapes');
    expect(await Promise.all(['CA', 'sk', 'CA-AB'].map(listed))).toEqual([true, true, false]);
    expect(await app.unmap('layer', 'list')).toMatch(/^provinces .*\n(?:.*\n)*shapes +shapes +CC0 +6 features/m);
  });

  test('a large layer pages without gap or repeat, in a large box and in a small one', async () => {
    const grid = Array.from({ length: 6_000 }, (_, n) => feature(`P${n}`, 'Point', at(n % 100, Math.floor(n / 100))));
    await add('grid', grid);
    for (const [bbox, count] of [
      [box(-1, -1, 100, 60), 6_000],
      [box(9.5, 9.5, 21.5, 19.5), 120],
    ]) {
      const names = [];
      for (let cursor = ''; cursor !== undefined; ) {
        const page = await app.get('/data/query', { layer: 'grid', bbox, cursor });
        names.push(...page.results.map(({ name }) => name));
        cursor = page.next_cursor;
      }
      expect([names.length, new Set(names).size]).toEqual([count, count]);
    }
    expect((await fetchTile(app, '/layers/grid', at(50, 30), 3)).grid.length).toBeLessThan(100);
  });

  test('a layer is replaced whole or not at all, and removed, while the server runs', async () => {
    const described = [
      '--name-en',
      'Zones',
      '--name-fr',
      'Secteurs',
      '--attribution',
      '<img src=x> & Co',
      '--known-gaps',
      'No parks.',
      '--jurisdiction',
      'sk,CA-AB',
    ];
    await add('zones', [feature('Old', 'Polygon', [square(0, 0, 9, 9)])]);
    await fetchTile(app, '/layers/zones', at(1, 1), 10);
    expect(await add('zones', [feature('New', 'Polygon', [square(0, 0, 9, 9)])], ...described)).toMatch(/^Replaced/);
    await expect(add('zones', [feature('Broken', 'Point', [999, 0])])).rejects.toThrow(/Feature 1 \("Broken"\)/);
    expect(await namesAt(at(1, 1), 'zones')).toEqual(['New']);
    expect((await fetchTile(app, '/layers/zones', at(1, 1), 10)).zones[0].properties.name).toBe('New');
    expect(await app.get('/layers/zones')).toMatchObject({
      display_name: { en: 'Zones', fr: 'Secteurs' },
      known_gaps: 'No parks.',
      jurisdiction: ['CA-SK', 'CA-AB'],
    });
    expect((await app.get('/styles/base.json', { overlays: 'zones' })).sources.overlay_zones.attribution).toBe(
      '&lt;img src=x&gt; &amp; Co',
    );

    await app.unmap('layer', 'remove', 'zones');
    expect((await app.request('/identify', { params: { at: at(1, 1), layers: 'zones' } })).status).toBe(400);
    expect((await app.request('/layers/zones/0/0/0')).status).toBe(404);
    await expect(app.unmap('layer', 'remove', 'zones')).rejects.toThrow(/There is no layer "zones"/);
    await expect(app.unmap('layer', 'remove', 'parks')).rejects.toThrow(/standard layer/);
    await expect(add('provinces', SHAPES)).rejects.toThrow(/--id is that of a standard layer/);
    await expect(add('a/b', SHAPES)).rejects.toThrow(/--id takes/);
  });

  test('a spreadsheet is joined to a layer', async () => {
    await add('town', [feature('Whole town', 'Polygon', [rectangle(-85.1, 53.9, -84.9, 54.1)])]);
    const csv = await app.unmap('geocode', fileOf('a.csv', 'address\n"123 Main St, Sampleton"\n'), '--layers', 'town');
    expect(csv).toMatch(/,Whole town$/);
  });

  test('an import fills the standard layers and their overlays', async () => {
    const sketch = sketchAt([-110, 53]);
    sketch.way(
      [
        [0, 0],
        [500, 0],
      ],
      { highway: 'residential', name: 'Reserve Road' },
    );
    sketch.rectangle([-900, -900], [900, 900], { boundary: 'aboriginal_lands', name: 'Fixture Reserve' });
    await app.unmap('import', saved(sketch, 'reserve'));
    expect(await namesAt([-110, 53], 'aboriginal-lands')).toEqual(['Fixture Reserve']);
    const tile = await fetchTile(app, '/layers/aboriginal-lands', [-110, 53], 12);
    expect(areasHolding(tile['aboriginal-lands'], [-110, 53])).toHaveLength(1);
  });
});
