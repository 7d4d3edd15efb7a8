import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseAddressLine } from '@/lib/address/address-line';
import { recordedCivics } from '@/lib/address/civic-number';
import { Gazetteer } from '@/lib/address/gazetteer';
import { lossyReadings, strictReadings, wholeReading } from '@/lib/address/grammar';
import { Lexicon } from '@/lib/address/lexicon';
import { newPlace } from '@/lib/address/place';
import { sameType, streetIdentity, streetNames } from '@/lib/address/street-name';
import { joinStreet } from '@/lib/address/street-parts';
import { keyOf, nameKey, wordsOf } from '@/lib/address/words';
import { Country } from '@/lib/geo/country';
import { openDefaultData } from '@/lib/ingest/default-data';
import { hostileText, seeded } from '../support/hostile';
import { hasSharedData, SHARED_DATA } from '../support/machine';

const SEEDED = { seed: 2027, numRuns: 300 };
const { shapes, records } = openDefaultData().read();
// Municipalities that the peer cases name, and that any address register would bring.
const counties = [
  'Rocky View County',
  'Parkland County',
  'Prince Edward County',
  'Puslinch',
  'Thornhill',
  'Ste. Anne',
  'King City',
  'Coleman',
  'Ripon',
];
const places = [
  ...records.flatMap(({ place }) => place ?? []),
  ...counties.map((name) =>
    newPlace({ layer: 'locality', source: 'test', sourceId: name, name, lng: -100, lat: 60, category: 'town' }),
  ),
];
const gazetteer = new Gazetteer(places, new Country(shapes));
const readings = (text) => strictReadings(wholeReading(text), gazetteer);

test.each([
  ['43a', ['43A']],
  ['100 1/2', ['100 1/2']],
  ['499;501', ['499', '501']],
  ['2400/2420', ['2400', '2420']],
  ['89-93', ['89-93', '89-93', '89-93']],
  ['300-3320', ['3320 unit 300']],
  ['#110 532', ['532 unit 110']],
  ['Unit 5, 701', ['701 unit 5']],
  ['279 #1-5', ['279 unit 1-5']],
  ['1295 Richards', ['1295']],
  ['s/n', []],
])('the recorded house number %j is %j', (field, expected) => {
  expect(recordedCivics(field).map(({ label, unit }) => (unit ? `${label} unit ${unit}` : label))).toEqual(expected);
});

test.each([
  [{ name: 'Iberville', type: 'rue', particle: "d'" }, "Rue d'Iberville"],
  [{ name: 'René-Lévesque', type: 'BOUL', direction: 'O' }, 'Boulevard René-Lévesque Ouest'],
  [{ name: 'Église', type: 'AV', particle: "de l'" }, "Avenue de l'Église"],
  [{ name: '1re', type: 'AV' }, '1re Avenue'],
  [{ name: 'MCDONALD', type: 'DR' }, 'McDonald Drive'],
  [{ name: '17', type: 'AVE', direction: 'SW' }, '17 Avenue SW'],
  [{ name: '7', type: 'HWY', direction: 'E' }, 'Highway 7 East'],
])('the columns %j join as %s', (parts, expected) => {
  expect(joinStreet({ direction: '', inQuebec: false, ...parts })).toBe(expected);
});

test.each([
  ['130 9 AV SE', { housenumber: '130', street: '9 AV SE', unit: null }],
  ['1403 - 29 ST NW', { housenumber: '1403', street: '29 ST NW', unit: null }],
  ['# 401-S 601 5 ST SW', { housenumber: '601', street: '5 ST SW', unit: '401-S' }],
  ['109 1829 Ranchlands BV NW', { housenumber: '1829', street: 'Ranchlands BV NW', unit: '109' }],
  ['55 Ontario', { housenumber: '55', street: 'Ontario', region: null }],
  [
    "5-12, rue d'Iberville, Lévis, QC G6V 1A1",
    { housenumber: '12', street: "rue d'Iberville", unit: '5', city: 'Lévis', region: 'QC', postcode: 'G6V 1A1' },
  ],
])('the one-line address %j is taken apart', (line, expected) => {
  expect(parseAddressLine(line)).toMatchObject(expected);
});

test.each(['Bow River Pathway at 2 ST SW', 'Highway 7', 'Rocky Ridge RD & 120 AV NW'])(
  '%j is no civic address',
  (line) => {
    expect(parseAddressLine(line)).toBeUndefined();
  },
);

test('spellings of one street share an identity, and different streets do not', () => {
  const identities = (...names) => new Set(names.map(streetIdentity)).size;
  expect(identities('W Broadway', 'Broadway West', 'west broadway')).toBe(1);
  expect(identities('Rue De Bleury', 'Bleury Street', 'rue de Bleury')).toBe(1);
  expect(identities('17 Ave SW', '17 St SW', '17 Ave NW', '17A Ave SW')).toBe(4);
  expect(identities('Avenue N South', 'Avenue O South', 'Avenue W South')).toBe(3);
});

test('the lexicon finds exactly the keys that are one edit away', () => {
  const edits = (word) =>
    new Set(
      [...word, ''].flatMap((here, at) => {
        const [head, tail] = [word.slice(0, at), word.slice(at + 1)];
        const swapped = head + tail.slice(0, 1) + here + tail.slice(1);
        return [
          head + tail,
          swapped,
          ...[...'abc'].flatMap((letter) => [head + letter + tail, head + letter + here + tail]),
        ];
      }),
    );
  const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength: 1, maxLength: 5 });
  const agrees = fc.property(fc.uniqueArray(word, { maxLength: 60, size: 'max' }), word, (known, asked) => {
    const expected = known.filter((each) => each !== asked && edits(asked).has(each));
    expect(Lexicon.of(known).neighbours(asked).sort()).toEqual(expected.sort());
  });
  fc.assert(agrees, SEEDED);
});

test('however a unit, a number, a street and a town are written, one reading has them all', () => {
  const parts = fc.record({
    unit: fc.stringMatching(/^[1-9][0-9]{0,3}[A-D]?$/),
    number: fc.integer({ min: 1, max: 99_999 }),
    street: fc.constantFrom(
      'Main St',
      '17 Ave SW',
      'boul. St-Laurent',
      "rue d'Iberville",
      'Rge Rd 230',
      'W 41st Ave',
      'Ontario Street',
    ),
    town: fc.constantFrom('Sault Ste. Marie', 'Trois-Rivières', '100 Mile House', "St. John's", 'Québec'),
    form: fc.constantFrom(
      'U-N S, T',
      '#U - N S T',
      'Suite U, N S, T, Canada',
      'N S Apt U T',
      'N, S, bureau U, T (Québec) G1A 1A1',
    ),
    transform: fc.constantFrom(
      (text) => text,
      (text) => text.toUpperCase(),
      (text) => text.normalize('NFD').replaceAll(' ', '  '),
    ),
  });
  const isRead = fc.property(parts, ({ unit, number, street, town, form, transform }) => {
    const text = transform(form.replace(/\b[UNST]\b/g, (slot) => ({ U: unit, N: number, S: street, T: town })[slot]));
    const read = readings(text).map((reading) => [
      reading.unit,
      reading.civic?.number,
      keyOf(reading.name.map(({ word }) => word)),
      reading.towns[0],
    ]);
    expect(read, text).toContainEqual([unit, number, nameKey(street), nameKey(town)]);
  });
  fc.assert(isRead, SEEDED);
});

test('no text makes more than a bounded number of readings', () => {
  const word = fc.constantFrom('1', '2-3', '&', 'Toronto', 'ON', 'St', ',', 'Apt', '#4', 'E', 'Hull');
  const isBounded = fc.property(fc.array(word, { maxLength: 120, size: 'max' }), (words) => {
    const whole = wholeReading(words.join(' '));
    expect(strictReadings(whole, gazetteer).length + lossyReadings(whole, gazetteer).length).toBeLessThanOrEqual(192);
  });
  fc.assert(isBounded, { ...SEEDED, numRuns: 60 });
});

test('hostile text has a bounded number of readings, each with a likelihood', () => {
  const isRead = fc.property(hostileText, (text) => {
    const whole = wholeReading(text);
    const all = [...strictReadings(whole, gazetteer), ...lossyReadings(whole, gazetteer)];
    expect([all.length <= 192, all.every(({ prior }) => prior > 0 && prior <= 1)]).toEqual([true, true]);
  });
  fc.assert(isRead, seeded(500));
});

describe.skipIf(!hasSharedData)('the test cases of other parsers', () => {
  const casesIn = (name) =>
    hasSharedData ? JSON.parse(readFileSync(join(SHARED_DATA, 'peer-cases', name), 'utf8')).cases : [];
  /** We offer several readings and the index chooses, so a case passes if a natural reading agrees in every field. */
  const natural = (input) => readings(input).filter(({ prior }) => prior >= 0.85);
  // A floor is not a unit: we report it under `ignored`.
  const DIFFERENCES = { '7777 Boul Decarie, 5th Floor, Montreal, QC': { unit: null } };

  function agrees(reading, { unit, civic, suffix, name, type, dir, postal, province, city, kind }) {
    const is = (expected, actual) => expected === undefined || expected === (actual || null);
    const isStreet = (street) =>
      (name === undefined || street.keys.includes(nameKey(name))) &&
      (type === undefined || (type === null ? !street.type : street.type && sameType(street.type, wordsOf(type)[0]))) &&
      is(dir?.replace('O', 'W'), street.direction);
    const streets = streetNames(reading.name.map(({ word }) => word));
    const kinds = {
      po_box: reading.mailOnly && streets.length === 0,
      rural_route: reading.mailOnly && streets.length === 0,
      intersection: reading.cross,
      grid: reading.civic && streets.some(({ core, direction }) => /^\d/.test(core[0]) && direction?.length === 2),
      numeric_street: reading.civic && streets.some(({ core }) => /^\d+$/.test(core.join(''))),
      street_only:
        !reading.civic && !reading.mailOnly && reading.towns.length > 0 && streets.some((street) => street.type),
      postal_only: reading.postcode && streets.length === 0,
    };
    return (
      is(unit, reading.unit) &&
      is(civic, reading.civic?.number) &&
      is(suffix, reading.civic?.suffix) &&
      is(province, reading.region) &&
      is(postal, reading.postcode?.replace(' ', '')) &&
      is(city && nameKey(city), reading.towns[0]) &&
      (kind ? kinds[kind] : streets.some(isStreet))
    );
  }

  test('those of cangeocode', () => {
    const cases = casesIn('cangeocode-parses.json');
    const failing = cases.filter(
      ({ input, expected }) =>
        !natural(input).some((reading) => agrees(reading, { ...expected, ...DIFFERENCES[input] })),
    );
    expect([cases.length, failing]).toEqual([83, []]);
  });

  test('those of pyap are each a number, a street and a town, with no word left over', () => {
    const cases = casesIn('pyap-full-addresses.json');
    const isWhole = ({ civic, name, towns }) =>
      civic && towns.length > 0 && name.length > 0 && !name.slice(1).some(({ gap }) => gap.includes(','));
    expect([cases.length, cases.filter(({ input }) => !natural(input).some(isWhole))]).toEqual([47, []]);
  });
});
