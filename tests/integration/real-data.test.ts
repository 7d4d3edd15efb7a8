import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { privateSocket } from '@/lib/db/data-folder';
import { boxAround, boxContains } from '@/lib/geo/box';
import { alongLine } from '@/lib/geo/line';
import { distance } from '@/lib/geo/point';
import { Engine } from '@/lib/routing/engine';
import { everyEnvelope } from '../support/agents';
import { DATABASES, TestDeployment } from '../support/deployment';
import { agreed, failedAlike } from '../support/expect-envelopes';
import { hasSharedData, sharedExtracts } from '../support/machine';

const BROADWAY = [-123.1435987, 49.2635727];
const GASTOWN = [-123.1089, 49.2844];
const IQALUIT = [-68.517, 63.7467];

describe.skipIf(!hasSharedData).each(DATABASES)('the six real extracts, on the %s database', (database) => {
  let app;
  let call;
  const answer = async (skill, args) => agreed(await call(skill, args)).result;

  beforeAll(async () => {
    app = await TestDeployment.create(database);
    await app.unmap('import', ...sharedExtracts());
    await app.start(['start'], ['npm']);
    call = await everyEnvelope(app);
  });
  afterAll(() => app.stop());

  test('a street that is tagged as having a sidewalk is still a street', async () => {
    expect((await app.search('Bricker Avenue / King Street North, Waterloo'))[0].layer).toBe('intersection');
  });

  test.each([
    ['1702 West Broadway, Vancouver', BROADWAY, { layer: 'address', match_type: 'exact', address: { region: 'BC' } }],
    ['7669 avenue Querbes, Montréal', [-73.6288336, 45.5301869], { address: { postcode: 'H3N 2B7', region: 'QC' } }],
    ['ᐃᖃᓗᐃᑦ', IQALUIT, { name: 'Iqaluit', names: { iu: 'ᐃᖃᓗᐃᑦ' } }],
  ])('%s comes first', async (query, point, expected) => {
    const [first] = await answer('geocode_search', { query });
    expect(first).toMatchObject(expected);
    expect(distance([first.lng, first.lat], point)).toBeLessThan(50);
  });

  test.each([
    [[-123.1207, 49.2827], 'Vancouver', 'BC'],
    [[-80.5225, 43.4651], 'Waterloo', 'ON'],
    [[-80.4925, 43.4516], 'Kitchener', 'ON'],
    [[-79.3832, 43.6532], 'Toronto', 'ON'],
    [[-73.5698, 45.5017], 'Montréal', 'QC'],
    [[-75.7022, 45.2266], 'Ottawa', 'ON'],
    [IQALUIT, 'Iqaluit', 'NU'],
  ])('the records around %j are in %s', async (coordinate, city, region) => {
    const results = await answer('geocode_reverse', { coordinate, limit: 5 });
    expect(new Set(results.map(({ address }) => `${address.city} ${address.region}`))).toEqual(
      new Set([`${city} ${region}`]),
    );
  });

  test('a street mapped in many stretches is one result', async () => {
    const streets = await app.search('West Broadway, Vancouver', { layers: 'street' });
    expect(streets.filter(({ name }) => name === 'West Broadway')).toHaveLength(1);
  });

  test('nearby agrees with a sort of every pharmacy by distance', async () => {
    const near = [-73.5698, 45.5017];
    const all = await app.withStore(
      ({ db }) => db.$client`select lng, lat from places where category = 'health.pharmacy'`,
    );
    const metres = all.map(({ lng, lat }) => Math.round(distance(near, [lng, lat]))).sort((a, b) => a - b);
    expect(
      (await answer('geocode_nearby', { categories: ['pharmacie'], near, limit: 5 })).map((result) => result.distance),
    ).toEqual(metres.slice(0, 5));
  });

  test('Vancouver routes drive on the right', async () => {
    const { geometry } = await app.post('/route', { from: BROADWAY, to: GASTOWN });
    const router = new Engine({ socketPath: privateSocket(app.env.UNMAP_DATA_DIR, 'router') });
    const shape = geometry.coordinates.map(([lon, lat]) => ({ lon, lat }));
    const { edges } = await router.call('trace_attributes', { shape, costing: 'auto' }, z.any());
    expect(new Set(edges.map((edge) => edge.drive_on_right))).toEqual(new Set([true]));
  });

  test('a route and an isochrone cross Vancouver', async () => {
    const route = await answer('route', { from: BROADWAY, to: GASTOWN, geometry: 'simplified' });
    expect(route.distanceMeters).toBeGreaterThan(distance(BROADWAY, GASTOWN));
    expect(route.distanceMeters).toBeLessThan(6_000);
    expect(route.geometry.coordinates.length).toBeLessThanOrEqual(100);
    expect((await answer('isochrone', { center: BROADWAY, minutes: [5, 10] })).features).toHaveLength(2);
  });

  test('Vancouver to Iqaluit has no route, and Seattle is outside coverage', async () => {
    expect(failedAlike(await call('route', { from: BROADWAY, to: IQALUIT })).code).toBe('no_route');
    expect(failedAlike(await call('route', { from: BROADWAY, to: [-122.3321, 47.6062] })).code).toBe(
      'outside_coverage',
    );
  });

  const STOPS = [
    BROADWAY,
    [-123.0693, 49.2625],
    [-123.1387, 49.2722],
    [-123.1009, 49.2486],
    [-123.1554, 49.2348],
    GASTOWN,
  ];

  test('a city matrix agrees with the routes between its points', async () => {
    const { durations } = await app.post('/matrix', { origins: STOPS, destinations: STOPS });
    for (const [at, to] of STOPS.entries()) {
      const { durationSeconds } = await app.post('/route', { from: BROADWAY, to });
      expect(Math.abs(durations[0][at] - durationSeconds)).toBeLessThanOrEqual(durationSeconds * 0.2 + 5);
    }
  });

  test('ordered stops are quicker than as given, and a route is recovered from its own line', async () => {
    const given = await app.post('/route', { from: BROADWAY, to: GASTOWN, via: STOPS.slice(1, -1) });
    const ordered = await app.post('/optimized-route', { stops: STOPS });
    expect([ordered.order[0], ordered.order.at(-1), ordered.order.toSorted()]).toEqual([0, 5, [0, 1, 2, 3, 4, 5]]);
    expect(ordered.durationSeconds).toBeLessThan(given.durationSeconds);
    const { geometry, distanceMeters } = await app.post('/route', { from: BROADWAY, to: GASTOWN });
    const matched = await app.post('/match', {
      coordinates: geometry.coordinates.filter((_, at, all) => at % 4 === 0 || at === all.length - 1),
    });
    expect(matched.distanceMeters / distanceMeters).toBeCloseTo(1, 1);
  });

  test('an avoided area closes a bridge', async () => {
    const { geometry } = await app.post('/route', { from: BROADWAY, to: GASTOWN });
    const [west, south, east, north] = boxAround(alongLine(geometry.coordinates, 0.4), 120);
    const ring = [
      [west, south],
      [east, south],
      [east, north],
      [west, north],
      [west, south],
    ];
    const detour = await app.post('/route', {
      from: BROADWAY,
      to: GASTOWN,
      avoid_areas: [{ type: 'Polygon', coordinates: [ring] }],
    });
    expect(detour.geometry).not.toEqual(geometry);
    expect(detour.geometry.coordinates.filter((point) => boxContains([west, south, east, north], point))).toEqual([]);
  });

  test('the examples on the Agent Card follow the data', async () => {
    for (const example of (await app.get('/.well-known/agent-card.json')).skills.flatMap(({ examples }) => examples)) {
      const { skill, ...args } = JSON.parse(example);
      expect((await call(skill, args)).agents[0], example).toMatchObject({
        isError: false,
        text: expect.stringMatching(/^[1-9]/),
      });
    }
  });

  test('the layers hold the imported boundaries and parks', async () => {
    const { results } = await answer('identify', {
      coordinate: [-123.1126, 49.2418],
      layers: ['parks', 'municipalities', 'provinces'],
    });
    expect(results.map(({ name }) => name)).toEqual(['Queen Elizabeth Park', 'Vancouver', 'British Columbia']);
    const towns = await answer('data_query', { layer: 'municipalities', bbox: [-80.55, 43.46, -80.5, 43.49] });
    expect(towns.results.map(({ name }) => name)).toEqual(['Waterloo']);
    expect((await answer('list_layers', {}))[1].coverage).toMatch(/vancouver, waterloo/);
  });
});
