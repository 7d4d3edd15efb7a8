import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinLines } from '@/lib/geo/join-lines';
import { ringsContain, ringsOverlapBox, signedArea, subdivide } from '@/lib/geo/polygon';
import { closeCoast } from '@/lib/ingest/map/coastline';
import { textAndLinks } from '@/lib/maps/attribution';
import { cellsOf, RINGS, readFeatures } from '@/lib/maps/cells';
import { Cutter } from '@/lib/maps/cutter';
import { defaultFeatures } from '@/lib/maps/default-map';
import { EXTENT } from '@/lib/maps/grid';
import { SHORE_LAYERS, withShore } from '@/lib/maps/shore';
import { seededRandom } from '../support/machine';

test('a shape that is cut and stored holds the same points at every zoom, away from its edge', () => {
  const random = seededRandom(3);
  let inside = 0;
  for (let round = 0; round < 12; round++) {
    const [centre, size] = [[2e7 + random() * 1e6, 2e7 + random() * 1e6], 2 ** (11 + round)];
    const star = (radius, count) =>
      Array.from({ length: count }, (_, at) =>
        [Math.cos, Math.sin].map(
          (wave, axis) => centre[axis] + wave((at / count) * 2 * Math.PI) * radius * (0.8 + 0.2 * Math.sin(at / 3)),
        ),
      );
    const rings = [star(size, 900), star(size / 3, 300).reverse()];
    const cutter = new Cutter();
    cutter.add({ layer: 'a', properties: {}, minZoom: 6, smallest: 0 }, RINGS, rings);
    const cells = [...cutter.take()].map((cell) => ({ dataset: 1, ...cell }));
    for (let probe = 0; probe < 150; probe++) {
      const z = 6 + Math.floor(random() * 9);
      const scale = 2 ** (z - 14);
      const point = centre.map((units) => units + (random() - 0.5) * 2.2 * size);
      const [x, y] = point.map((units) => Math.floor((units * scale) / EXTENT));
      const margin = 12 / scale;
      const around = [
        [0, 0],
        [1, 1],
        [1, -1],
        [-1, 1],
        [-1, -1],
      ].map(([dx, dy]) => ringsContain(rings, [point[0] + dx * margin, point[1] + dy * margin]));
      if (new Set(around).size > 1 || size * scale < 200) continue;
      const tile = { z, x, y };
      const runs = readFeatures(
        cells.filter(({ cell }) => cellsOf(tile).includes(cell)),
        tile,
      ).flatMap((found) => found.runs);
      expect(
        ringsContain(runs, [point[0] * scale - x * EXTENT, point[1] * scale - y * EXTENT]),
        `${round} ${probe}`,
      ).toBe(around[0]);
      inside += around[0];
    }
  }
  expect(inside).toBeGreaterThan(300);
});

const WINDOW = [0, 0, 100, 100];

test.each([
  [
    'a straight shore',
    [
      [
        [0, 50],
        [100, 50],
      ],
    ],
    [[50, 70]],
    [[50, 30]],
  ],
  [
    'the same, the other way and in parts',
    [
      [
        [40, 50],
        [0, 50],
      ],
      [
        [100, 50],
        [40, 50],
      ],
    ],
    [[50, 30]],
    [[50, 70]],
  ],
  [
    'a strait',
    [
      [
        [0, 60],
        [100, 60],
      ],
      [
        [100, 40],
        [0, 40],
      ],
    ],
    [
      [50, 80],
      [50, 20],
    ],
    [[50, 50]],
  ],
  [
    'a bay that opens on one side',
    [
      [
        [40, 0],
        [40, 60],
        [60, 60],
        [60, 0],
      ],
    ],
    [
      [5, 5],
      [95, 5],
      [95, 95],
    ],
    [[50, 30]],
  ],
  [
    'a cape on one side',
    [
      [
        [60, 0],
        [60, 60],
        [40, 60],
        [40, 0],
      ],
    ],
    [[50, 30]],
    [
      [5, 5],
      [95, 95],
    ],
  ],
  [
    'an island',
    [
      [
        [40, 40],
        [60, 40],
        [60, 60],
        [40, 60],
        [40, 40],
      ],
    ],
    [[50, 50]],
    [[5, 5]],
  ],
  [
    'a lagoon',
    [
      [
        [40, 40],
        [40, 60],
        [60, 60],
        [60, 40],
        [40, 40],
      ],
    ],
    [[5, 5]],
    [[50, 50]],
  ],
  [
    'a shore that stops short',
    [
      [
        [4, 50],
        [97, 50],
      ],
    ],
    [[1, 70]],
    [[99, 30]],
  ],
])('the land is on the right side of %s', (_, stretches, dry, wet) => {
  const { land } = closeCoast(WINDOW, stretches);
  expect([...dry, ...wet].map((point) => ringsContain(land, point))).toEqual([
    ...dry.map(() => true),
    ...wet.map(() => false),
  ]);
});

test('lines are joined in their own direction, from the start of each chain', () => {
  const [a, b, c, d] = [
    [0, 0],
    [1, -1],
    [2, 0],
    [3, 3],
  ];
  expect(
    joinLines([
      [b, c],
      [d, c],
      [a, b],
    ]).toSorted(),
  ).toEqual([
    [a, b, c],
    [d, c],
  ]);
});

test('a bow tie overlaps a box in either lobe and not between them', () => {
  const bowTie = [
    [
      [0, 0],
      [4, 4],
      [4, 0],
      [0, 4],
    ],
  ];
  expect(
    [
      [-1, -1, 5, 5],
      [3, 1.5, 5, 2.5],
      [1.5, 3, 2.5, 5],
    ].map((box) => ringsOverlapBox(bowTie, box)),
  ).toEqual([true, true, false]);
});

test('a comb and a scribble are cut into no more than a few times their own vertices', () => {
  const random = seededRandom(1);
  const comb = Array.from({ length: 20_000 }, (_, at) => [at / 20_000, at % 2]);
  const scribble = Array.from({ length: 20_000 }, () => [random(), random()]);
  for (const ring of [comb, scribble])
    expect([...subdivide([ring])].flatMap(({ rings }) => rings.flat()).length).toBeLessThan(60_000);
});

test('every default tile of Canada is split into earth and ocean as its rings say', () => {
  const share = (features, name) =>
    features
      .filter(({ layer, properties }) => (properties.kind ?? layer) === name)
      .flatMap(({ type, runs }) => (type === RINGS ? runs : []))
      .reduce((sum, ring) => sum + signedArea(ring), 0) /
    (EXTENT + 128) ** 2;
  for (let z = 4; z <= 7; z++)
    for (let x = (3 << z) >> 5; x < (12 << z) >> 5; x++)
      for (let y = (2 << z) >> 5; y < (12 << z) >> 5; y++) {
        const features = defaultFeatures({ z, x, y });
        const [land, drawn] = [share(features, SHORE_LAYERS.defaultLand), withShore(features)];
        expect([share(drawn, 'earth'), share(drawn, 'ocean')], `${z}/${x}/${y}`).toEqual([
          expect.closeTo(land, 2),
          expect.closeTo(1 - land, 2),
        ]);
      }
});

const OPENING = '<a href="https://maps.example/?a=1&amp;b=2" target="_blank" rel="noopener">';

test.each([
  ['&copy; Ville d’Alma & Co.', '&copy; Ville d’Alma & Co.'],
  ['<a href="https://maps.example/?a=1&amp;b=2">&copy; Maps</a> 2030', `${OPENING}&copy; Maps</a> 2030`],
  ["<A onclick='go()' HREF='https://maps.example/?a=1&amp;b=2'><b>Maps</b></A>", `${OPENING}Maps</a>`],
  ['<a href="javascript:go()">Maps</a>', 'Maps'],
  ['Roads<br/>Lakes<img src="https://maps.example/pixel.png">', 'Roads Lakes'],
  ['scale < 1:50,000 <img src=x', 'scale &lt; 1:50,000 &lt;img src=x'],
])("an archive's attribution %s keeps only its text and web links", (html, kept) => {
  expect(textAndLinks(html)).toBe(kept);
});

test("no attribution of an archive's leaves any markup but our own links", () => {
  const pieces = fc.constantFrom('<', '>', '"', "'", ' ', '<a href="', 'https://a.example', '">', '</a>', '<b>', 'img');
  const ownLink = /<a href="https:\/\/[^"<>]+" target="_blank" rel="noopener">[^<>]*<\/a>/g;
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30, size: 'max' }), (parts) => {
      expect(textAndLinks(parts.join('')).replace(ownLink, '')).not.toMatch(/[<>]/);
    }),
    { seed: 1, numRuns: 5_000 },
  );
});
