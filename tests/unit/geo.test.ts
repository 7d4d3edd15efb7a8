import { expect, test } from 'vitest';
import { boxAround, boxContains } from '@/lib/geo/box';
import { Country } from '@/lib/geo/country';
import { alongLine, nearestOnLine } from '@/lib/geo/line';
import { nestRings } from '@/lib/geo/nest-rings';
import { packRuns, unpackRuns } from '@/lib/geo/packed-points';
import { distance } from '@/lib/geo/point';
import { pointInside, ringsContain, ringsOverlapBox, signedArea, subdivide } from '@/lib/geo/polygon';
import { simplifyTo } from '@/lib/geo/simplify';
import { AreaIndex } from '@/lib/geo/spatial-index';
import { openDefaultData } from '@/lib/ingest/default-data';
import { seededRandom } from '../support/machine';

const square = (low, high) => [
  [low, low],
  [high, low],
  [high, high],
  [low, high],
  [low, low],
];

function star(random, count, inner, outer) {
  return Array.from({ length: count }, (_, i) => {
    const [radius, angle] = [inner + random() * (outer - inner), (2 * Math.PI * i) / count];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

test('a degree of longitude is half as long at 60°N', () => {
  expect(distance([0, 0], [1, 0])).toBeCloseTo(111_195, 0);
  expect(distance([-100, 60], [-99, 60])).toBeCloseTo(55_597, 0);
});

test('a box around a point holds its whole circle, in the high Arctic too', () => {
  const random = seededRandom(1);
  const centre = [-62.35, 82.5];
  const near = Array.from({ length: 5_000 }, () => [-67 + random() * 9, 82 + random()]).filter(
    (point) => distance(centre, point) < 50_000,
  );
  expect(near.length).toBeGreaterThan(1_000);
  expect(near.filter((point) => !boxContains(boxAround(centre, 50_000), point))).toEqual([]);
});

test('a subdivided polygon holds the same points as the whole, hole and all', () => {
  const random = seededRandom(2);
  const polygon = [star(random, 2_000, 5, 10), star(random, 500, 1, 3)];
  const index = new AreaIndex([{ value: 'star', polygons: [polygon] }]);
  const points = Array.from({ length: 3_000 }, () => [random() * 22 - 11, random() * 22 - 11]);
  expect([...subdivide(polygon)].length).toBeGreaterThan(25);
  expect(points.map((point) => index.containing(point).length > 0)).toEqual(
    points.map((point) => ringsContain(polygon, point)),
  );
});

test('loose rings nest into an outline, its hole, and an island in the hole', () => {
  const polygons = nestRings([square(4, 6), square(0, 10).toReversed(), square(2, 8)]);
  expect(polygons.map((rings) => rings.map(signedArea))).toEqual([[100, -36], [4]]);
  expect(ringsContain(polygons[0], pointInside(polygons[0]))).toBe(true);
});

test('a box overlaps a polygon only where they share area', () => {
  const frame = [square(0, 10), square(2, 8)];
  const boxes = [
    [3, 3, 7, 7],
    [1, 1, 3, 3],
    [11, 0, 12, 1],
    [-5, -5, 15, 15],
    [1, 1, 1, 1],
  ];
  expect(boxes.map((box) => ringsOverlapBox(frame, box))).toEqual([false, true, false, true, true]);
});

test('lines are measured, simplified and stored without losing their ends', () => {
  const line = [
    [0, 0],
    [0.002, 0],
    [0.002, 0.002],
  ];
  expect(nearestOnLine(line, [0.001, -1])).toEqual([0.001, 0]);
  expect(distance(alongLine(line, 0.75), [0.002, 0.001])).toBeLessThan(0.01);
  expect(unpackRuns(packRuns([line, line]))).toEqual([line, line]);
  const wiggly = star(seededRandom(3), 5_000, 9, 10);
  const simple = simplifyTo(wiggly, 100);
  expect([simple[0], simple.at(-1), simple.length <= 100, simple.length > 10]).toEqual([
    wiggly[0],
    wiggly.at(-1),
    true,
    true,
  ]);
});

test.each([
  ['Windsor', [-83.036, 42.317], true],
  ['Detroit', [-83.045, 42.331], false],
  ['Tsawwassen', [-123.07, 49.01], true],
  ['Point Roberts', [-123.06, 48.985], false],
  ['0 Avenue, on the line', [-122.6, 49.0022], true],
  ['Saint-Pierre', [-56.18, 46.78], false],
  ['Sable Island', [-59.91, 43.93], true],
  ['Alert', [-62.35, 82.5], true],
])('whether %s is in Canada', (_, point, expected) => {
  expect(canada.contains(point)).toBe(expected);
});

const canada = new Country(openDefaultData().read().shapes);
