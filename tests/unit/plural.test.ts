import { expect, test } from 'vitest';
import { listLayers } from '@/lib/layers/list';
import { firstFew } from '@/lib/plural';

test.each([
  [1, '1 feature'],
  [1_200, '1,200 features'],
])('a layer of %i is said to have %s', (parks, words) => {
  const datasets = [{ name: 'pe', source: 'osm', importedAt: new Date(), counts: { layers: { parks } } }];
  expect(listLayers({ datasets }).find(({ id }) => id === 'parks').coverage).toBe(`${words}, only within: pe.`);
});

test('a list ends in an ellipsis only if something was left out', () => {
  expect([firstFew([2, 3], 2), firstFew([2, 3, 5], 2)]).toEqual(['2, 3', '2, 3…']);
});
