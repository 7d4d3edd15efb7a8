import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hashKey } from '@/lib/accounts/tokens';
import { distance } from '@/lib/geo/point';
import { DATABASES, TestDeployment } from '../support/deployment';
import { CASES, DOUBTFUL } from './geocoding/cases';
import { fixtureFiles } from './geocoding/fixture';

describe.each(DATABASES)('geocoding, on the %s database', (database) => {
  let app;
  const { files, winnipeg } = fixtureFiles();
  const names = (results) => results.map(({ name }) => name);

  beforeAll(async () => {
    app = await TestDeployment.create(database);
    await app.unmap('import', ...files);
    await app.start();
  });
  afterAll(() => app.stop());

  describe.each(Object.entries(CASES))('%s', (_, cases) => {
    test.each(cases.map(([query, name, rest = {}]) => [query, name, rest]))('%j is %s', async (query, name, rest) => {
      expect((await app.search(query))[0]).toMatchObject({ name, ...rest });
    });
  });

  test.each(DOUBTFUL)('%s has no confident answer', async (query) => {
    expect((await app.search(query))[0].confidence).toBeLessThanOrEqual(0.6);
  });

  test('a quadrant that is given leaves out the others, and one that is not gives each, marked ambiguous', async () => {
    expect(names(await app.search('800 17 Ave SW, Calgary'))).toEqual(['800 17 Avenue SW, Calgary']);
    const both = await app.search('800 17 Ave, Calgary');
    expect(names(both).sort()).toEqual(['800 17 Avenue NW, Calgary', '800 17 Avenue SW, Calgary']);
    expect(both.map(({ match_reasons }) => match_reasons)).toEqual([['ambiguous'], ['ambiguous']]);
  });

  test.each(['Birch Ave', '1 Birch Ave', 'Cedar', '1 Cedar'])(
    '%s could be on either of two streets that meet, and gives each an even chance',
    async (query) => {
      const both = await app.search(`${query}, 100 Mile House`);
      const even = { confidence: expect.closeTo(0.5, 1), match_reasons: ['ambiguous'] };
      expect(both).toMatchObject([even, even]);
    },
  );

  test.each(['100 Queen St W, Etobicoke', '100 Queen St W, Scarborough', '4000 av. du Parc, Verdun'])(
    '%s names the wrong part of its city, and is told so',
    async (query) => {
      const [{ name, match_reasons }] = await app.search(query);
      expect([name.split(',').length, match_reasons]).toEqual([2, ['city_differs']]);
    },
  );

  test('a number in a mapped range is placed along it', async () => {
    const [{ lng, lat, precision, uncertainty_m }] = await app.search('52 Ranged Cres, Winnipeg');
    expect(distance([lng, lat], winnipeg.point([0, 915]))).toBeLessThan(2);
    expect([precision, uncertainty_m > 100]).toEqual(['interpolated', true]);
  });

  test('a street that one address names loosely yields to the real one, and claims no precision', async () => {
    for (const query of ['Ranged, Winnipeg', '999 Ranged, Winnipeg']) {
      const [real, stub] = await app.search(query);
      expect([real.name, stub.name, stub.uncertainty_m]).toEqual(['Ranged Crescent', 'Ranged', 500]);
    }
    expect((await app.search('7 Ranged, Winnipeg'))[0]).toMatchObject({
      name: '7 Ranged, Winnipeg',
      uncertainty_m: 15,
    });
  });

  test('an address never borrows the postal code that it was asked with, and a legal land description finds nothing', async () => {
    expect((await app.search('900 Kingsway, Vancouver V5V 3C4'))[0].address).not.toHaveProperty('postcode');
    expect(await app.search('04-12-050-20 W4')).toEqual([]);
  });

  test.each([
    ['v', 'Vancouver'],
    ['trois-r', 'Trois-Rivières'],
    ['saint joh', 'Saint John'],
    ['3000 boul sai', '3000 Boulevard Saint-Laurent, Montréal'],
    ['900 kings', '900 Kingsway, Vancouver'],
    ['100 queen stre', '100 Queen Street West, Toronto'],
    ['500 boul rené-l', '500 Boulevard René-Lévesque Ouest, Montréal'],
    ['10 rue principale, ayl', '10 Rue Principale, Aylmer, Gatineau'],
    ['prairie tra', 'Prairie Transport Museum'],
    ['transport mus', 'Prairie Transport Museum'],
    ['portage & ma', 'Portage Avenue & Main Street, Winnipeg'],
    ['M5H 2', 'M5H 2N2'],
    ['winnipge', 'Winnipeg'],
  ])('autocomplete of %j starts with %s', async (q, name) => {
    expect((await app.get('/geocode/autocomplete', { q }))[0]).toMatchObject({ name, match_type: 'unknown' });
  });

  test('autocomplete prefers what is near the focus', async () => {
    const first = async (params) => (await app.get('/geocode/autocomplete', { q: 'kings', ...params }))[0].name;
    expect([await first({}), await first({ focus: '-123.11,49.26' })]).toEqual(['Kingston', 'Kingsway']);
  });

  test('structured takes any of its parts', async () => {
    const first = async (params) => (await app.get('/geocode/structured', params))[0].name;
    expect(await first({ address: '5-123 Main St', city: 'Winnipeg', region: 'Man.' })).toBe(
      '123 Main Street, Winnipeg',
    );
    expect(await first({ city: 'Québec' })).toBe('Québec');
    expect(await first({ address: '4000 av. du Parc', city: 'Québec' })).toBe('Québec');
    expect(await first({ postalcode: 'm5h2n2' })).toBe('M5H 2N2');
    expect((await app.request('/geocode/structured', { params: { region: 'AB' } })).status).toBe(400);
  });

  test('a batch keeps its order, costs one call for each query, and is refused whole', async () => {
    const key = await app.unmap('key', 'create');
    const batch = (queries, rest) => app.request('/geocode/batch', { key, body: { queries, ...rest } });
    const { body, headers } = await batch(['Windsor', ' ', 'xyzzy', 'Truro'], {
      limit: 1,
      region: 'NS',
      layers: 'locality,poi',
    });
    expect(body.map((results) => results.map(({ name, address }) => `${name} ${address.region}`))).toEqual([
      ['Windsor NS'],
      [],
      [],
      ['Truro NS'],
    ]);
    expect(headers.get('ratelimit')).toMatch(/"month";r=99997;/);
    expect(await batch(Array(1_001).fill('Hull'))).toMatchObject({ status: 400, body: { code: 'too_many_locations' } });
    await app.withStore(
      ({ db }) =>
        db.$client`insert into usage select id, (now() at time zone 'utc')::date, 'maps', 99990 from api_keys where hash = ${hashKey(key)}`,
    );
    await sleep(600);
    expect((await batch(Array(8).fill('Hull'))).body.code).toBe('quota_exceeded');
    expect((await batch(Array(6).fill('Hull'))).status).toBe(200);
  });

  test('any text gets an answer in the contract’s shape, never a failure', async () => {
    const word = fc.constantFrom(
      ...'5 123 1/2 ½ # - & , St Ste E rue de Main Apt RR Box Toronto QC M5H 2N2 Canada ᐃ constructor __proto__ * 0 999999999'.split(
        ' ',
      ),
    );
    const text = fc.oneof(
      fc.array(word, { minLength: 1, maxLength: 14 }).map((words) => words.join(' ')),
      fc.string({ unit: 'binary', minLength: 1 }).filter((value) => value.trim()),
    );
    const answers = fc.asyncProperty(text, fc.constantFrom('search', 'autocomplete'), async (q, endpoint) => {
      for (const { score, confidence = 0, lng } of await app.get(`/geocode/${endpoint}`, { q })) {
        expect([score > 0 && score <= 1, confidence >= 0 && confidence <= 1, lng < -50]).toEqual([true, true, true]);
      }
    });
    await fc.assert(answers, { seed: 2027, numRuns: 400 });
  });
});
