import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OperatorError } from '@/lib/errors';
import { verticesOf } from '@/lib/geo/geometry';
import { distance } from '@/lib/geo/point';
import { GeometryError, parseGeometry } from '@/lib/ingest/layers/parse-geometry';
import { readLayer } from '@/lib/ingest/layers/read-layer';
import { fileOf, zipOf } from '../support/files';
import { damaged, seeded, spoiled, toJson } from '../support/hostile';
import {
  collection,
  feature,
  geoJsonOf,
  rectangle,
  STATCAN_LAMBERT,
  shapefileOf,
  toStatcanLambert,
} from '../support/layer-files';
import { temporaryFolder } from '../support/machine';

const RING = rectangle(-73.6, 45.5, -73.5, 45.6);
const LAMBERT = RING.map(toStatcanLambert);
const NAME = 'Côte-des-Neiges';
const plain = collection([feature(NAME, 'Polygon', [RING])]);
const crs = (name) => ({ crs: { type: 'name', properties: { name } } });

function loose(parts, opened = 'shp', name = 'wards') {
  const folder = temporaryFolder();
  const paths = Object.entries(parts).map(([extension, bytes]) => fileOf(`${name}.${extension}`, bytes, folder));
  return paths.find((path) => path.endsWith(opened));
}
const shapes = shapefileOf([[NAME, [RING]]]);
const projected = { ...shapefileOf([[NAME, [LAMBERT]]]), prj: STATCAN_LAMBERT };

test.each([
  ['GeoJSON', () => fileOf('a.json', plain)],
  ['a byte order mark', () => fileOf('a.geojson', `\ufeff${plain}`)],
  ['UTF-16', () => fileOf('a.geojson', Buffer.from(`\ufeff${plain}`, 'utf16le'))],
  ['Windows-1252', () => fileOf('a.geojson', Buffer.from(plain, 'latin1'))],
  ['gzip', () => fileOf('a.geojson.gz', gzipSync(plain))],
  ['a zip with a read-me', () => zipOf('a.zip', { 'README.txt': 'Hello', 'data/a.geojson': plain })],
  [
    'a lone feature, with an open ring and heights',
    () =>
      fileOf('a.json', JSON.stringify(feature(NAME, 'Polygon', [RING.slice(0, -1).map((point) => [...point, 12])]))),
  ],
  [
    'a feature to a line',
    () =>
      fileOf(
        'a.geojsonl',
        `${JSON.stringify(feature(NAME, 'Polygon', [RING]))}\r\n{"type":"Feature","geometry":null}\r\n`,
      ),
  ],
  ['a crs member', () => geoJsonOf([feature(NAME, 'Polygon', [LAMBERT])], crs('urn:ogc:def:crs:EPSG::3347'))],
  ['a crs member for NAD83', () => geoJsonOf([feature(NAME, 'Polygon', [RING])], crs('urn:ogc:def:crs:EPSG::4269'))],
  ['--crs', () => geoJsonOf([feature(NAME, 'Polygon', [LAMBERT])]), { crs: 'epsg:3347' }],
  ['a loose Shapefile', () => loose(shapes)],
  ['its .dbf', () => loose(shapes, 'dbf')],
  ['its folder', () => dirname(loose(shapes))],
  ['capital extensions', () => loose({ SHP: shapes.shp, DBF: shapes.dbf }, 'SHP')],
  ['a .dbf in Windows-1252', () => loose(shapefileOf([[NAME, [RING]]], 'latin1'))],
  [
    'a .dbf in a DOS code page',
    () => loose({ ...shapefileOf([['C\x93te-des-Neiges', [RING]]], 'latin1'), cpg: 'CP850' }),
  ],
  [
    'a deleted row',
    () =>
      loose(
        shapefileOf([
          ['*Gone', [rectangle(-80, 45, -79, 46)]],
          [NAME, [RING]],
        ]),
      ),
  ],
  [
    "Statistics Canada's Lambert, zipped on a Mac",
    () =>
      zipOf('l.zip', {
        '__MACOSX/._l.shp': 'x',
        ...Object.fromEntries(Object.entries(projected).map(([extension, bytes]) => [`l/l.${extension}`, bytes])),
      }),
  ],
])('the same layer comes from %s', async (_, path, choices = {}) => {
  const { features } = await readLayer(path(), { nameField: 'Name', ...choices });
  expect(features.map(({ name }) => name)).toEqual([NAME]);
  const vertices = verticesOf(features[0].geometry);
  expect(vertices.map((point, at) => distance(point, RING[at]) < 0.05)).toEqual(RING.map(() => true));
});

const second = (type, coordinates) =>
  geoJsonOf([feature('Good', 'Polygon', [RING]), feature('Bad', type, coordinates)]);

test.each([
  [/There is no file/, () => '/no/such.geojson'],
  [/a.json is empty/, () => fileOf('a.json', ' ')],
  [/not valid JSON, and may be cut off/, () => fileOf('a.json', plain.slice(0, -9))],
  [/neither GeoJSON nor a Shapefile/, () => fileOf('a.csv', 'name,lng,lat')],
  [/nested more than 64 levels/, () => fileOf('a.json', plain.replace(`"${NAME}"`, '['.repeat(1e5) + ']'.repeat(1e5)))],
  [/more than 20,000,000 vertices/, () => fileOf('a.json', `[${'[],'.repeat(2e7)}[]]`)],
  [/is TopoJSON/, () => fileOf('a.json', '{"type":"Topology"}')],
  [/is Esri JSON/, () => fileOf('a.json', '{"spatialReference":{},"features":[]}')],
  [/KMZ format/, () => fileOf('a.kmz', 'x')],
  [/has no features/, () => geoJsonOf([])],
  [/no field "ward" for --name-field. Its fields are name\./, () => fileOf('a.json', plain), { nameField: 'ward' }],
  [
    /Feature 2 of .* has the same name as an earlier one, "A"/,
    () => geoJsonOf([1, 2].map(() => feature('A', 'Polygon', [RING]))),
    { idField: 'name' },
  ],
  [/Feature 2 \("Bad"\) .* not two numbers/, () => second('Point', ['x', 45])],
  [/Feature 2 \("Bad"\) .* not a list/, () => second('MultiPolygon', [RING])],
  [/Feature 2 \("Bad"\) .* unknown type "Circle"/, () => second('Circle', [])],
  [/Feature 2 \("Bad"\) .* Longitude must come first/, () => second('Point', [49, -123])],
  [/is in Canada.* Longitude must come first/, () => geoJsonOf([feature('A', 'Point', [45.5, -73.5])])],
  [/Feature 1 .* Give its coordinate system with --crs/, () => loose({ shp: projected.shp, dbf: projected.dbf })],
  [/"EPSG:999999" is not one that unmap knows/, () => fileOf('a.json', plain), { crs: 'EPSG:999999' }],
  [/NAD27/, () => fileOf('a.json', plain), { crs: 'EPSG:4267' }],
  [/has no .dbf file/, () => loose({ shp: shapes.shp })],
  [/wards.shp is cut off/, () => loose({ ...shapes, shp: shapes.shp.subarray(0, -16) })],
  [/wards.dbf is cut off or damaged/, () => loose({ ...shapes, dbf: Buffer.from(shapes.dbf).fill(0, 10, 12) })],
  [
    /parts are out of place/,
    () => loose({ ...shapes, shp: shapefileOf([[NAME, [RING, RING, RING]]]).shp.fill(0, 160, 164) }),
  ],
  [/wards.dbf is cut off/, () => loose({ ...shapes, dbf: shapes.dbf.subarray(0, -16) })],
  [
    /1 shapes but wards.dbf has 2 rows/,
    () =>
      loose({
        ...shapes,
        dbf: shapefileOf([
          ['A', []],
          ['B', []],
        ]).dbf,
      }),
  ],
  [/more than one layer: a.shp, b.shp/, () => zipOf('two.zip', { 'a.shp': shapes.shp, 'b.shp': shapes.shp })],
])('a bad file is refused with %s', async (message, path, choices = {}) => {
  await expect(readLayer(path(), choices)).rejects.toThrow(message);
});

test('features with no shape are named, and the rest keep their ids', async () => {
  const { features, leftOut } = await readLayer(
    geoJsonOf([
      feature('Sliver', 'Polygon', [RING.slice(0, 2)]),
      { properties: { name: 'Nowhere' } },
      feature('', 'Point', RING[0]),
    ]),
    {},
  );
  expect([leftOut, features.map(({ key, name }) => [key, name])]).toEqual([
    ['1 ("Sliver")', '2 ("Nowhere")'],
    [['3', '3']],
  ]);
});

test('any geometry is read into closed rings on the globe, or refused', () => {
  const type = fc.constantFrom('Point', 'MultiPoint', 'LineString', 'MultiLineString', 'Polygon', 'MultiPolygon');
  const nested = (depth) =>
    depth === 0
      ? fc.oneof({ weight: 40, arbitrary: fc.integer({ min: -91, max: 90 }) }, fc.jsonValue())
      : fc.array(nested(depth - 1), { minLength: depth === 1 ? 2 : 0, maxLength: 4 });
  const shape = fc.record({ type, coordinates: fc.oneof(...[1, 2, 3, 4].map(nested)) });
  const check = (json) => {
    let geometry;
    try {
      geometry = parseGeometry(json, (point) => point);
    } catch (error) {
      return void expect(error).toBeInstanceOf(GeometryError);
    }
    for (const ring of geometry.polygons.flat()) expect([ring.length >= 4, ring[0]]).toEqual([true, ring.at(-1)]);
    expect(verticesOf(geometry).every(([lng, lat]) => Math.abs(lng) <= 180 && Math.abs(lat) <= 90)).toBe(true);
  };
  fc.assert(
    fc.property(
      fc.oneof(
        shape,
        fc.jsonValue(),
        fc.record({ type: fc.constant('GeometryCollection'), geometries: fc.array(shape, { maxLength: 2 }) }),
      ),
      check,
    ),
    { seed: 5, numRuns: 1500 },
  );
});

test('a damaged layer is read, or refused in words', async () => {
  const parts = { ...projected, prj: Buffer.from(STATCAN_LAMBERT) };
  const paths = fc.oneof(
    ...Object.entries(parts).map(([name, bytes]) => damaged(bytes).map((bad) => loose({ ...parts, [name]: bad }))),
    spoiled({ ...JSON.parse(plain), ...crs('EPSG:4269') }).map((json) => fileOf('a.json', toJson(json))),
  );
  const isHandled = fc.asyncProperty(paths, async (path) => {
    const outcome = await readLayer(path, {}).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(OperatorError);
    else expect(outcome.extent.every(Number.isFinite)).toBe(true);
  });
  await fc.assert(isHandled, seeded(200));
});
