import { gzipSync } from 'node:zlib';
import { VectorTile } from '@mapbox/vector-tile';
import booleanPointInPolygon from '@turf/boolean-point-in-polygon';
import { PbfReader, PbfWriter } from 'pbf';
import { zxyToTileId } from 'pmtiles';

export function tileAt([lng, lat], z) {
  const row = (1 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / Math.PI) / 2;
  return [z, Math.floor(((lng + 180) / 360) * 2 ** z), Math.floor(row * 2 ** z)];
}

/** The features of the tile that holds a point, as GeoJSON, by layer. */
export async function fetchTile({ url, key }, path, point, zoom) {
  const [z, x, y] = tileAt(point, zoom);
  const response = await fetch(`${url}${path}/${z}/${x}/${y}?key=${key}`);
  if (!response.ok) throw new Error(`${response.url}: ${await response.text()}`);
  const { layers } = new VectorTile(new PbfReader(await response.arrayBuffer()));
  return Object.fromEntries(
    Object.entries(layers).map(([name, layer]) => [
      name,
      Array.from({ length: layer.length }, (_, at) => layer.feature(at).toGeoJSON(x, y, z)),
    ]),
  );
}

export const areasHolding = (features = [], point) =>
  features.filter((feature) => feature.geometry.type.endsWith('Polygon') && booleanPointInPolygon(point, feature));

/** What the basemap draws at a point: `earth`, `ocean`, `water`, or several. */
export async function groundAt(app, point, zoom) {
  const { earth = [], water = [] } = await fetchTile(app, '/tiles', point, zoom);
  return areasHolding([...earth, ...water], point)
    .map(({ properties }) => properties.kind)
    .join('+');
}

/** A PMTiles archive, version 3, of `[z, x, y, bytes]` tiles given in the order of their ids. */
export function pmtilesOf(tiles, metadata = {}) {
  const bodies = tiles.map(([, , , bytes]) => gzipSync(bytes));
  const ids = tiles.map(([z, x, y]) => zxyToTileId(z, x, y));
  const directory = new PbfWriter();
  const columns = [
    ids.map((id, at) => id - (ids[at - 1] ?? 0)),
    ids.map(() => 1),
    bodies.map(({ length }) => length),
    ids.map((_, at) => (at ? 0 : 1)),
  ];
  for (const value of [tiles.length, ...columns.flat()]) directory.writeVarint(value);
  const sections = [
    gzipSync(directory.finish()),
    gzipSync(JSON.stringify(metadata)),
    Buffer.alloc(0),
    Buffer.concat(bodies),
  ];
  const header = Buffer.alloc(127);
  header.write('PMTiles\x03');
  let offset = header.length;
  for (const [at, { length }] of sections.entries()) {
    header.writeBigUInt64LE(BigInt(offset), 8 + at * 16);
    header.writeBigUInt64LE(BigInt(length), 16 + at * 16);
    offset += length;
  }
  header.set([1, 2, 2, 1, tiles[0][0], tiles.at(-1)[0]], 96);
  return Buffer.concat([header, ...sections]);
}
