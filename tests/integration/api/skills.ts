import { beforeAll, describe, expect, test } from 'vitest';
import { ringsContain } from '@/lib/geo/polygon';
import { sampleTown } from '@/lib/ingest/sample-town';
import { a2aClient, everyEnvelope, SKILL_NAMES } from '../../support/agents';
import { agreed, failedAlike } from '../../support/expect-envelopes';

const town = sampleTown();
const at = (east, north) => town.point([east, north]);
const SEATTLE = [-122.3321, 47.6062];

export function skillsSuite(context) {
  describe('the eight skills, alike in every envelope', () => {
    let call;
    const answer = async (skill, args) => agreed(await call(skill, args));
    const route = async (args) => (await answer('route', { geometry: 'full', ...args })).result;
    beforeAll(async () => {
      call = await everyEnvelope(context.app);
    });

    test('geocode_search finds a sample address, and says that it is one', async () => {
      const { result, summary } = await answer('geocode_search', { query: '5-123 Main St, Sampleton' });
      const [lng, lat] = at(-246, -18);
      expect(result[0]).toMatchObject({
        layer: 'address',
        lng,
        lat,
        source: 'sample',
        address: { unit: '5', housenumber: '123', city: 'Sampleton', region: 'ON' },
      });
      expect(summary).toMatch(/^1 result:\n123 Main Street, Sampleton \[address\] at -85\.0.*fictional/);
    });

    test.each([
      ['ᐃᖃᓗᐃᑦ', { name: 'Iqaluit', layer: 'locality', source: 'geonames', names: { iu: 'ᐃᖃᓗᐃᑦ' } }],
      ['trois rivieres', { name: 'Trois-Rivières' }],
      ['T5J', { layer: 'postalcode', address: { region: 'AB' } }],
      ['Nouvelle-Écosse', { name: 'Nova Scotia', layer: 'region' }],
    ])('geocode_search finds %s in the default data', async (query, expected) => {
      expect((await answer('geocode_search', { query })).result[0]).toMatchObject(expected);
    });

    test('geocode_search follows near, region, bbox, layers and language', async () => {
      const first = async (args) => (await answer('geocode_search', { query: 'Windsor', ...args })).result[0];
      expect((await first({})).address.region).toBe('ON');
      expect((await first({ near: [-64.1, 45] })).address.region).toBe('NS');
      expect((await first({ region: 'P.Q.' })).address.region).toBe('QC');
      expect((await first({ bbox: [-66, 43, -60, 47] })).address.region).toBe('NS');
      expect(await first({ layers: ['poi'] })).toBeUndefined();
      expect((await first({ query: 'Iqaluit', language: 'iu' })).name).toBe('ᐃᖃᓗᐃᑦ');
    });

    test('geocode_reverse gives the address at a point, or the town where there are no streets', async () => {
      expect((await answer('geocode_reverse', { coordinate: at(-246, -20), limit: 3 })).result[0]).toMatchObject({
        name: '123 Main Street, Sampleton',
        distance: 2,
      });
      expect((await answer('geocode_reverse', { coordinate: [-114.07, 51.04] })).result).toMatchObject([
        { name: 'Calgary', layer: 'locality' },
      ]);
    });

    test('geocode_nearby lists by distance, within the radius, from words in either language', async () => {
      const names = async (args) =>
        (await answer('geocode_nearby', { near: at(0, 0), ...args })).result.map(({ name }) => name);
      expect(await names({ categories: ['pharmacie', 'food.cafe'] })).toEqual([
        'Muskeg Coffee',
        'Main Street Pharmacy',
        'Pharmacie Saint-Joseph',
      ]);
      expect(await names({ categories: ['pharmacies'], radius: 500 })).toEqual(['Main Street Pharmacy']);
    });

    test('route takes each of the five modes', async () => {
      const seconds = {};
      for (const mode of ['auto', 'car', 'truck', 'bicycle', 'pedestrian']) {
        const result = await route({ from: at(0, -700), to: at(0, 700), mode });
        expect(result.distanceMeters).toBeCloseTo(1400, -1);
        seconds[mode] = result.durationSeconds;
      }
      expect(seconds.car).toBe(seconds.auto);
      expect(seconds.auto).toBeLessThan(seconds.bicycle);
      expect(seconds.bicycle).toBeLessThan(seconds.pedestrian);
    });

    test('route sends a tall truck round the low bridge', async () => {
      const trip = { from: at(-700, 0), to: at(-300, 0), mode: 'truck' };
      expect((await route({ ...trip, height: 3 })).distanceMeters).toBeCloseTo(400, -1);
      const tall = await route({ ...trip, height: 4 });
      expect(tall.distanceMeters).toBeGreaterThan(750);
      expect(tall.truck).toMatchObject({
        profile: { height: 4 },
        profileComplete: false,
        warnings: [{ code: 'INCOMPLETE_VEHICLE_PROFILE' }],
      });
    });

    test('route keeps a car, and not a walker, to a one-way street', async () => {
      const against = { from: at(350, 200), to: at(250, 200) };
      expect((await route(against)).distanceMeters).toBeGreaterThan(600);
      expect((await route({ ...against, mode: 'pedestrian' })).distanceMeters).toBeCloseTo(100, -1);
    });

    test('route gives French steps that add up, and names the ferry', async () => {
      const { result, summary } = await answer('route', {
        from: at(-700, 0),
        to: at(0, -2800),
        steps: true,
        language: 'fr-CA',
      });
      const sum = (field) => result.steps.reduce((total, step) => total + step[field], 0);
      expect([sum('distanceMeters'), sum('durationSeconds')]).toEqual([result.distanceMeters, result.durationSeconds]);
      expect(result.steps.map(({ type }) => type)).toEqual(
        expect.arrayContaining(['depart', 'turn', 'ferry', 'arrive']),
      );
      expect(result.steps.at(-1).instruction).toMatch(/destination/);
      expect(result.steps[0].instruction).toMatch(/vers l'est/);
      expect(summary).toMatch(/^3\.5 km, \d+ min.*\nWarning: .*Specimen Island Ferry.*waiting/);
    });

    test.each([['auto'], ['bicycle'], ['pedestrian']])(
      'a matrix by %s has null for a point with no road near it',
      async (mode) => {
        const { distances } = await context.app.post('/matrix', {
          origins: [[-85, 54.0018]],
          destinations: [
            [-84.9877, 54.0018],
            [-85.5, 54],
          ],
          mode,
        });
        expect(distances).toEqual([[expect.any(Number), null]]);
      },
    );

    test('the summary names the arguments that were ignored', async () => {
      const { call: ask } = await a2aClient(context.app);
      expect((await ask('geocode_search', { q: 'Windsor', province: 'NS' })).text).toMatch(
        /\nIgnored "province": the arguments are query, .*region/,
      );
      const trip = { from: [-85, 54], to: [-85, 54.002], height: 4.9 };
      expect((await ask('route', trip)).text).toMatch(/\nIgnored "height": .*truck\.$/);
      expect((await ask('route', { ...trip, mode: 'truck' })).text).not.toMatch(/Ignored/);
    });

    test('isochrone draws nested areas, largest first', async () => {
      const { result } = await answer('isochrone', { center: at(0, 0), minutes: [3, 10], mode: 'pedestrian' });
      expect(result.features.map(({ properties }) => properties)).toEqual([{ contour: 10 }, { contour: 3 }]);
      const reaches = (spot) => result.features.map(({ geometry }) => ringsContain(geometry.coordinates, spot));
      expect([at(0, 100), at(0, 600), at(0, 1500)].map(reaches)).toEqual([
        [true, true],
        [true, false],
        [false, false],
      ]);
    });

    test.each([
      ['the sample town', at(0, 0), ['Sampleton', 'Ontario']],
      ['downtown Toronto', [-79.3806, 43.6426], ['Ontario']],
      ['downtown Halifax', [-63.5724, 44.6488], ['Nova Scotia']],
      ['downtown Windsor', [-83.0364, 42.3149], ['Ontario']],
      ['Parliament Hill', [-75.6999, 45.4236], ['Ontario']],
      ['Gatineau', [-75.7147, 45.4287], ['Quebec']],
      ['the Saskatchewan side of Lloydminster', [-109.98, 53.28], ['Saskatchewan']],
    ])('identify knows %s', async (_, coordinate, names) => {
      expect((await answer('identify', { coordinate })).result.results.map(({ name }) => name)).toEqual(names);
    });

    test('data_query pages through the features that a box really touches', async () => {
      const query = { layer: 'provinces', bbox: [-66, 44, -61, 46.9], limit: 2 };
      const first = (await answer('data_query', query)).result;
      const second = (await answer('data_query', { ...query, cursor: first.next_cursor, geometry: true })).result;
      expect([...first.results, ...second.results].map(({ id }) => id)).toEqual(['NB', 'NS', 'PE']);
      expect(second.next_cursor).toBeUndefined();
      expect(second.results[0].geometry.type).toMatch(/Polygon/);
    });

    test('list_layers gives the standard layers with their coverage', async () => {
      const { result } = await answer('list_layers', {});
      expect(result.map(({ id }) => id)).toEqual(['provinces', 'municipalities', 'parks', 'aboriginal-lands']);
      expect(result[1].coverage).toMatch(/sample town/);
    });

    test.each([
      ['route', { from: at(0, 0), to: 'downtown' }, 400, 'bad_request', /^to must be \[longitude, latitude\]$/],
      ['route', { from: at(0, 0), to: [-123.1, 49.28] }, 422, 'no_route', /^No route between those points$/],
      ['route', { from: at(0, 0), to: SEATTLE }, 422, 'outside_coverage', /47\.6062\] is outside Canada$/],
      ['route', { from: [45.5, -73.57], to: at(0, 0) }, 422, 'outside_coverage', /did you mean \[-73\.57, 45\.5\]/],
      ['route', { from: [51.04, -114.06], to: at(0, 0) }, 400, 'invalid_location', /did you mean \[-114\.06, 51\.04\]/],
      ['route', { from: at(0, 0), to: at(0, 200), mode: 'truck', height: -1 }, 400, 'bad_request', /^height must be/],
      ['route', { from: at(0, 0), to: at(0, 200), mode: 'canoe' }, 400, 'bad_request', /^mode must be one of/],
      ['isochrone', { center: at(0, 0), minutes: [121] }, 400, 'bad_request', /^minutes.*120/],
      ['isochrone', { center: [-100, 60], minutes: [5] }, 422, 'no_route', /no road/],
      ['geocode_reverse', { coordinate: SEATTLE }, 422, 'outside_coverage', /outside Canada/],
      ['geocode_nearby', { categories: ['dragons'], near: at(0, 0) }, 400, 'bad_request', /^unknown category/],
      ['geocode_search', { query: 'Windsor', region: 'Texas' }, 400, 'bad_request', /^region must be/],
      ['identify', { coordinate: at(0, 0), layers: ['volcanoes'] }, 400, 'bad_request', /^unknown layer "volcanoes"/],
      ['data_query', { layer: 'parks', bbox: [1, 2, 3] }, 400, 'bad_request', /^bbox must be/],
    ])('%s refuses %j in the same words', async (skill, args, status, code, wording) => {
      expect(failedAlike(await call(skill, args))).toEqual({ status, code, error: expect.stringMatching(wording) });
    });

    test('every example on the Agent Card gives an answer', async () => {
      const { body: card } = await context.app.request('/.well-known/agent-card.json', { key: null });
      expect(card.skills.map(({ id }) => id)).toEqual(SKILL_NAMES);
      for (const example of card.skills.flatMap(({ examples }) => examples)) {
        const { skill, ...args } = JSON.parse(example);
        const [reply] = (await call(skill, args)).agents;
        expect(reply, example).toMatchObject({ isError: false, text: expect.stringMatching(/^[1-9]/) });
      }
    });
  });
}
