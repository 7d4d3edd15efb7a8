import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { lineLength } from '@/lib/geo/line';
import { distance } from '@/lib/geo/point';
import { ringsContain } from '@/lib/geo/polygon';
import { a2aClient } from '../support/agents';
import { TestDeployment } from '../support/deployment';
import { python, startStockValhalla } from '../support/valhalla';
import { CITIES, networks, RESTRICTIONS } from './routing/networks';

let app;
const { files, border, overlap, north, depot } = networks();
const route = (sketch, from, to, options) =>
  app.post('/route', { from: sketch.point(from), to: sketch.point(to), ...options });
const codes = ({ warnings = [] }) => warnings.map(({ code }) => code);
const refusal = async (path, body) => (await app.request(path, { body })).body;

beforeAll(async () => {
  app = await TestDeployment.create();
  await app.unmap('import', ...files);
  await app.start();
});
afterAll(() => app.stop());

describe('the border', () => {
  test('a route goes the long way round rather than through the United States', async () => {
    const { distanceMeters, geometry } = await route(border, [0, 1000], [2000, 1000]);
    expect(distanceMeters).toBeCloseTo(10_000, -2);
    expect(Math.min(...geometry.coordinates.map(([, lat]) => lat))).toBeGreaterThan(49.005);
  });

  test('a road along the line is kept', async () => {
    expect((await route(border, [4000, -10], [6000, -10])).distanceMeters).toBeCloseTo(2_000, -1);
  });

  test.each([
    ['Detroit', [-83.045, 42.331]],
    ['Point Roberts', [-123.06, 48.985]],
    ['just south of a road that is kept', border.point([5000, -300])],
  ])('%s is outside coverage, never snapped across', async (_, point) => {
    const home = border.point([0, 1000]);
    const bodies = {
      '/route': { from: home, to: point },
      '/isochrone': { near: point, minutes: 5 },
      '/matrix': { origins: [home], destinations: [point] },
      '/optimized-route': { stops: [home, point, home] },
      '/match': { coordinates: [home, point] },
    };
    for (const [path, body] of Object.entries(bodies)) {
      expect(await refusal(path, body)).toMatchObject({
        code: 'outside_coverage',
        error: expect.stringContaining(point.join(', ')),
      });
    }
  });

  test('two extracts that overlap, each with part of a road, join into one graph', async () => {
    expect((await route(overlap, [0, 0], [6000, 0])).distanceMeters).toBeCloseTo(6_000, -2);
  });
});

describe('the size of Canada', () => {
  test.each([['auto'], ['truck']])(
    "Victoria to St. John's by %s names its ferries, the short one too",
    async (mode) => {
      const { distanceMeters, warnings } = await app.post('/route', {
        from: CITIES.Victoria,
        to: CITIES["St. John's"],
        mode,
      });
      expect(distanceMeters).toBeGreaterThan(5_500_000);
      expect(warnings).toEqual([
        {
          code: 'FERRY',
          where: 'route',
          message: expect.stringMatching(/Strait Ferry, River Ferry, Gulf Ferry.*waiting/),
        },
      ]);
    },
  );

  test('an agent gets a few lines and a short line, however long the route', async () => {
    const { text, result } = await (await a2aClient(app)).call('route', {
      from: CITIES.Victoria,
      to: CITIES["St. John's"],
    });
    expect(text).toMatch(/^[56],\d{3} km, \d+ h \d+ min \(auto\) via .*\nWarning: .*ferry.*$/);
    expect(result.geometry.coordinates.length).toBeLessThanOrEqual(100);
    expect(lineLength(result.geometry.coordinates)).toBeGreaterThan(result.distanceMeters * 0.97);
  });

  test('a Toronto to Montréal matrix and a Vancouver to Calgary bike ride are allowed', async () => {
    const cities = [CITIES.Toronto, CITIES.Montréal];
    const { distances } = await app.post('/matrix', { origins: cities, destinations: cities });
    expect(distances.flat().map((metres) => Math.round(metres / 100_000))).toEqual([0, 5, 5, 0]);
    expect(
      (await app.post('/route', { from: CITIES.Vancouver, to: CITIES.Calgary, mode: 'bicycle' })).distanceMeters,
    ).toBeGreaterThan(650_000);
  });

  test.each([
    [
      '/route',
      { from: CITIES.Vancouver, to: CITIES.Calgary, mode: 'pedestrian' },
      'bad_request',
      /limit for mode pedestrian is 500 km/,
    ],
    [
      '/matrix',
      { origins: Array(51).fill(CITIES.Toronto), destinations: [CITIES.Toronto] },
      'too_many_locations',
      /origins has 51 points; the limit is 50/,
    ],
    ['/optimized-route', { stops: Array(51).fill(CITIES.Toronto) }, 'too_many_locations', /limit is 50/],
    ['/optimized-route', { stops: Array(2).fill(CITIES.Toronto) }, 'bad_request', /at least 3/],
    ['/match', { coordinates: Array(2_001).fill(CITIES.Toronto) }, 'too_many_locations', /limit is 2000/],
    [
      '/matrix',
      { origins: [CITIES.Toronto, [43.7, -79.4].map((n) => n * 1.2)], destinations: [CITIES.Toronto] },
      'invalid_location',
      /^origins\[1\].*did you mean/,
    ],
    [
      '/route',
      { from: CITIES.Toronto, to: CITIES.Toronto, avoid_areas: Array(9).fill({}) },
      'bad_request',
      /limit is 8/,
    ],
    [
      '/route',
      { from: CITIES.Toronto, to: CITIES.Toronto, steps: true, geometry: 'none' },
      'bad_request',
      /steps needs geometry/,
    ],
  ])('%s states the limit that request %# is past', async (path, body, code, wording) => {
    expect(await refusal(path, body)).toMatchObject({ code, error: expect.stringMatching(wording) });
  });
});

describe('no silent surprises', () => {
  test.each([['auto'], ['truck'], ['bicycle'], ['pedestrian']])(
    'by %s, a winter road is used only where nothing else connects, and is flagged',
    async (mode) => {
      const around = await route(north, [0, 0], [4000, 0], { mode });
      expect([Math.round(around.distanceMeters / 1000), codes(around)]).toEqual([44, []]);
      const only = await route(north, [4000, 0], [9000, 100], { mode });
      expect(only.warnings).toEqual([
        { code: 'SEASONAL_ROAD', where: 'route', message: expect.stringContaining('Delta Ice Road') },
      ]);
      expect(only.durationSeconds).toBeLessThan(5_000);
    },
  );

  test('a matrix keeps off winter roads as a route does, and still reaches their far end', async () => {
    const { distances } = await app.post('/matrix', {
      origins: [north.point([0, 0])],
      destinations: [north.point([4000, 0]), north.point([9000, 100])],
    });
    expect(distances[0].map((metres) => Math.round(metres / 1000))).toEqual([44, 49]);
  });

  test('a trip that lies wholly on a winter road is flagged too', async () => {
    expect(codes(await route(north, [5000, 0], [6000, 0]))).toEqual(['SEASONAL_ROAD']);
  });

  test('a far snap is reported with its distance, and a point kilometres from a road has no route', async () => {
    expect((await route(overlap, [0, 0], [3000, 700])).warnings).toEqual([
      { code: 'ENDPOINT_RELOCATED', where: 'destination', message: expect.stringContaining('700 m') },
    ]);
    expect(await refusal('/route', { from: overlap.point([0, 0]), to: overlap.point([3000, 3000]) })).toMatchObject({
      code: 'no_route',
      error: 'No route between those points',
    });
  });

  test('an isochrone from a far point is drawn from the road, and says so', async () => {
    const [far, near] = await Promise.all(
      [1500, 0].map((metres) =>
        app.post('/isochrone', { near: overlap.point([3000, metres]), minutes: [3], mode: 'pedestrian' }),
      ),
    );
    expect([codes(far), codes(near)]).toEqual([['ENDPOINT_RELOCATED'], []]);
    expect(ringsContain(far.features[0].geometry.coordinates, overlap.point([3100, 0]))).toBe(true);
  });

  test('a matrix has null for what cannot be reached, and zero from a point to itself', async () => {
    const points = [
      overlap.point([100, 0]),
      overlap.point([1100, 0]),
      overlap.point([3000, 9000]),
      north.point([0, 0]),
    ];
    const { distances, durations } = await app.post('/matrix', { origins: points, destinations: points });
    const km = (metres) => (metres === null ? null : Math.round(metres / 1000));
    expect(distances.map((row) => row.map(km))).toEqual([
      [0, 1, null, null],
      [1, 0, null, null],
      [null, null, 0, null],
      [null, null, null, 0],
    ]);
    expect(durations[0][0]).toBe(0);
  });
});

describe('options', () => {
  const across = (name, options) => {
    const north = Object.keys(RESTRICTIONS).indexOf(name) * 5_000;
    return route(depot, [-100, north], [1100, north], options);
  };
  const small = { mode: 'truck', height: 2.5, width: 2, length: 6, weight: 3, axle_load: 2, axle_count: 2 };

  test.each([
    ['height', 4],
    ['width', 2.6],
    ['length', 20],
    ['weight', 30],
    ['axle_load', 9],
    ['axle_count', 6],
    ['hazmat', true],
  ])('a truck whose %s is %s goes round, and a small truck and a car do not', async (name, value) => {
    const metres = async (options) => Math.round((await across(name, options)).distanceMeters / 100) * 100;
    expect([await metres({ ...small, [name]: value }), await metres(small), await metres({ [name]: value })]).toEqual([
      1_600, 1_200, 1_200,
    ]);
  });

  test('a whole profile is echoed with no warning, and a passenger ferry takes no truck', async () => {
    const { truck } = await across('height', small);
    expect(truck).toMatchObject({
      profile: { axleLoad: 2, axleCount: 2 },
      profileComplete: true,
      verification: 'osm_only',
      warnings: [],
    });
    expect(codes(await across('passengers', small))).toEqual([]);
  });

  test('use_truck_route prefers a designated route', async () => {
    const metres = async (preference) =>
      (await across('designated', { ...small, use_truck_route: preference })).distanceMeters;
    expect(await metres(1)).toBeGreaterThan((await metres(0)) + 300);
  });

  test.each([
    ['tolls', ['TOLL']],
    ['highways', []],
  ])('avoiding %s takes the other way', async (what, flagged) => {
    const [direct, avoiding] = [await across(what), await across(what, { avoid: [what] })];
    expect([codes(direct), codes(avoiding)]).toEqual([flagged, []]);
    expect(avoiding.distanceMeters).toBeGreaterThan(direct.distanceMeters + 300);
  });

  test('avoiding ferries takes the long road', async () => {
    const trip = [north, [0, 40_000], [2000, 40_000]];
    expect([codes(await route(...trip)), codes(await route(...trip, { avoid: 'ferries' }))]).toEqual([['FERRY'], []]);
  });

  test('an avoided area is gone round', async () => {
    const ring = [
      [400, -50],
      [600, -50],
      [600, 50],
      [400, 50],
    ].map((spot) => depot.point(spot));
    expect(
      (await across('height', { avoid_areas: [{ type: 'Polygon', coordinates: [ring] }] })).distanceMeters,
    ).toBeCloseTo(1_600, -1);
  });

  test('waypoints are visited in order, and the steps point into the one line', async () => {
    const { steps, geometry, distanceMeters } = await route(overlap, [0, 0], [1500, 0], {
      via: [overlap.point([4500, 0])],
      steps: true,
    });
    expect(distanceMeters).toBeCloseTo(7_500, -2);
    expect(steps.map(({ type }) => type)).toEqual(['depart', 'arrive', 'depart', 'arrive']);
    for (const { location, geometryRange } of steps) expect(location).toEqual(geometry.coordinates[geometryRange[0]]);
    expect(steps.at(-1).geometryRange[1]).toBe(geometry.coordinates.length - 1);
  });

  test('stops are put in order between the first and the last', async () => {
    const { order, distanceMeters } = await app.post('/optimized-route', {
      stops: [100, 4500, 1500, 3500, 2500, 5500].map((east) => overlap.point([east, 0])),
    });
    expect([order, Math.round(distanceMeters / 100)]).toEqual([[0, 2, 4, 3, 1, 5], 54]);
  });

  test('a noisy trace is matched to its road, and one in pieces is refused', async () => {
    const trace = Array.from({ length: 21 }, (_, i) => overlap.point([1000 + i * 100, i % 2 ? 12 : -12]));
    const { distanceMeters, geometry } = await app.post('/match', { coordinates: trace });
    expect(distanceMeters).toBeCloseTo(2_000, -1);
    expect(distance(geometry.coordinates[0], overlap.point([1000, 0]))).toBeLessThan(2);
    const elsewhere = [1000, 1100, 1200].map((metres) => north.point([0, metres]));
    expect((await refusal('/match', { coordinates: [...trace, ...elsewhere] })).error).toMatch(
      /coordinates\[21\].*limit is 10 km/,
    );
    expect((await refusal('/match', { coordinates: [...trace, overlap.point([3000, 5000])] })).code).toBe('no_route');
    const sparse = [500, 5500].map((east) => overlap.point([east, 0]));
    expect((await app.post('/match', { coordinates: sparse })).distanceMeters).toBeCloseTo(5_000, -2);
  });

  test('the status names the engine and the age of the graph', async () => {
    expect(await app.get('/routing/status')).toMatchObject({
      region: 'canada',
      status: 'ready',
      engine: { name: 'valhalla', version: expect.stringMatching(/^3\./) },
      graph: { ageHours: 0 },
    });
  });
});

test.skipIf(!python)('UNMAP_ROUTER_URL works with a Valhalla on its default settings', async () => {
  const other = await TestDeployment.create('embedded', {
    UNMAP_ROUTER_URL: `http://127.0.0.1:${await startStockValhalla(app)}`,
  });
  try {
    await other.start();
    const points = [overlap.point([100, 0]), overlap.point([1100, 0]), north.point([0, 0])];
    const calls = [
      ['/route', { from: points[0], to: points[1], steps: true }],
      ['/isochrone', { near: points[0], minutes: [1] }],
      ['/match', { coordinates: points.slice(0, 2) }],
    ];
    for (const [path, body] of calls) expect(await other.post(path, body)).toEqual(await app.post(path, body));
    const islands = [depot.point([0, 0]), depot.point([1000, 0]), depot.point([0, 60_000])];
    expect(
      (await other.post('/matrix', { origins: islands, destinations: islands })).distances.map((row) =>
        row.map((metres) => metres !== null),
      ),
    ).toEqual([
      [true, true, false],
      [true, true, false],
      [false, false, true],
    ]);
    expect(
      (await other.request('/route', { body: { from: CITIES.Victoria, to: CITIES["St. John's"] } })).body.error,
    ).toMatch(/router refused.*max distance/);
    expect((await other.get('/routing/status')).status).toBe('ready');
  } finally {
    await other.stop();
  }
});
