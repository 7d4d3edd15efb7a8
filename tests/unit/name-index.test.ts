import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Lexicon } from '@/lib/address/lexicon';
import { findNames, NameIndex } from '@/lib/address/name-index';
import { NameIndexBuilder } from '@/lib/address/name-index-builder';
import { importanceOf, newPlace } from '@/lib/address/place';
import { searchKeys } from '@/lib/address/search-keys';
import { formBits, recordedStreetNames } from '@/lib/address/street-name';
import { boxContains, WORLD } from '@/lib/geo/box';

const place = (name, more = {}) =>
  newPlace({ layer: 'street', source: 'test', sourceId: '1', name, lng: -75, lat: 45, ...more });

function build(places, dataset = 1) {
  const builder = new NameIndexBuilder();
  for (const [at, each] of places.entries()) builder.add(at + 1, each, each.numbers);
  const { index, lexicon } = builder.finish();
  return { index: new NameIndex(dataset, index), lexicon: new Lexicon([lexicon]) };
}

function find(indexes, query) {
  const defaults = { isPrefix: false, mask: 0, box: WORLD, centre: undefined, forms: [0], number: undefined, take: 5 };
  return findNames(indexes, { ...defaults, ...query });
}

const word = fc.string({ unit: fc.constantFrom('a', 'b', 'z', 'é', '7', 'ᐃ', '𐐀'), minLength: 1, maxLength: 3 });
const name = fc.array(word, { minLength: 1, maxLength: 2 }).map((words) => words.join(' '));
const anyPlace = fc
  .record({
    name,
    aliases: fc.array(name, { maxLength: 2 }),
    layer: fc.constantFrom('street', 'poi'),
    lng: fc.integer({ min: -80, max: -70 }),
    population: fc.nat(1_000_000),
  })
  .map((fields) => place(fields.name, fields));

test('it finds each place that has the key, once, and its best few are the head of the whole list', () => {
  const inputs = [fc.array(anyPlace, { minLength: 1, maxLength: 40 }), fc.nat(), fc.nat(3), fc.boolean()];
  fc.assert(
    fc.property(...inputs, (places, which, cut, isPrefix) => {
      const keys = places.flatMap((each) => [...searchKeys(each).keys()]);
      const key = [...keys[which % keys.length]].slice(0, 2 + cut).join('');
      const query = { key, isPrefix, box: [-78, 40, -71, 50], centre: which % 2 ? [-75, 45] : undefined };
      const { index, lexicon } = build(places);
      const expected = places.flatMap((each, at) =>
        boxContains(query.box, [each.lng, each.lat]) &&
        [...searchKeys(each).keys()].some((own) => (isPrefix ? own.startsWith(key) : own === key))
          ? at + 1
          : [],
      );
      const all = find([index], { ...query, take: 100 });
      expect(all.map((hit) => hit.place).sort((a, b) => a - b)).toEqual(expected);
      const costs = (hits) => hits.map(({ cost }) => cost);
      expect(costs(all)).toEqual(costs(all).sort((a, b) => a - b));
      expect(costs(find([index], { ...query, take: 3 }))).toEqual(costs(all).slice(0, 3));
      expect(lexicon.count(key)).toBe(keys.filter((own) => own === key).length);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test('one letter finds the most important of many thousands, wherever it is in the alphabet and in whichever dataset', () => {
  const many = Array.from({ length: 20_000 }, (_, at) => place(`Ma${at.toString(36)}x Street`));
  const large = place('Myrtle Street', { population: 2_000_000 });
  expect(importanceOf(large)).toBeGreaterThan(importanceOf(many[0]));
  const indexes = [build(many).index, build([...many.slice(0, 9), large], 2).index];
  expect(find(indexes, { key: 'sm', isPrefix: true })[0]).toMatchObject({ dataset: 2, place: 10 });
});

test('a street of the type and direction asked for, that has the number, comes before more important ones', () => {
  const city = { population: 1_000_000, numbers: [1, 900] };
  const { index } = build([
    place('17 Street SW', city),
    place('17 Avenue NE', city),
    place('17 Crescent SW', city),
    place('17 Avenue SW', { ...city, numbers: [901, 2_000] }),
    place('17 Avenue SW', { numbers: [2, 900] }),
  ]);
  const forms = recordedStreetNames('17 Ave Southwest').map(formBits);
  expect(find([index], { key: 's17', forms, number: 900, take: 1 })).toMatchObject([{ place: 5 }]);
  expect(find([index], { key: 's17', forms, number: 901, take: 1 })).toMatchObject([{ place: 4 }]);
});

test('a street spans its lowest and highest numbers, however large, and one with no numbers spans none', () => {
  const { index } = build([
    place('Elm Road', { numbers: [0, 20] }),
    place('Oak Road', { numbers: [7, 250_000] }),
    place('Ash Road'),
  ]);
  const spanned = (key) =>
    [undefined, 0, 6, 7, 20, 21, 250_000].filter((number) => find([index], { key, number })[0].spansNumber);
  expect(['selm', 'soak', 'sash'].map(spanned)).toEqual([[0, 6, 7, 20], [7, 20, 21, 250_000], []]);
});

test('a dataset with no names finds nothing', () => {
  expect(find([build([]).index], { key: 's', isPrefix: true })).toEqual([]);
});
