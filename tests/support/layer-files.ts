import { fileOf } from './files';

export const feature = (name, type, coordinates, more = {}) => ({
  type: 'Feature',
  properties: { name, ...more },
  geometry: { type, coordinates },
});

export const collection = (features, more = {}) => JSON.stringify({ type: 'FeatureCollection', ...more, features });

export const geoJsonOf = (features, more) => fileOf('layer.geojson', collection(features, more));

/** Clockwise, as a Shapefile winds an outline. */
export const rectangle = (west, south, east, north) => [
  [west, south],
  [west, north],
  [east, north],
  [east, south],
  [west, south],
];

/** The .shp and .dbf of polygons, each a `[name, rings]`. A name that starts with `*` is a deleted row. */
export function shapefileOf(polygons, encoding = 'utf8') {
  const records = polygons.map(([, rings], at) => {
    const points = rings.flat();
    const record = Buffer.alloc(52 + rings.length * 4 + points.length * 16);
    record.writeInt32BE(at + 1, 0);
    record.writeInt32BE((record.length - 8) / 2, 4);
    record.writeInt32LE(5, 8);
    record.writeInt32LE(rings.length, 44);
    record.writeInt32LE(points.length, 48);
    for (const part of rings.keys()) record.writeInt32LE(rings.slice(0, part).flat().length, 52 + part * 4);
    for (const [index, value] of points.flat().entries())
      record.writeDoubleLE(value, 52 + rings.length * 4 + index * 8);
    return record;
  });
  const shp = Buffer.concat([Buffer.alloc(100), ...records]);
  shp.writeInt32BE(9994, 0);
  shp.writeInt32BE(shp.length / 2, 24);
  shp.writeInt32LE(1000, 28);
  shp.writeInt32LE(5, 32);

  const WIDTH = 40;
  const dbf = Buffer.alloc(65 + polygons.length * (WIDTH + 1)).fill(' ', 65);
  dbf.writeUInt8(3, 0);
  dbf.writeUInt32LE(polygons.length, 4);
  dbf.writeUInt16LE(65, 8);
  dbf.writeUInt16LE(WIDTH + 1, 10);
  dbf.write('NAME\0\0\0\0\0\0\0C', 32);
  dbf.writeUInt8(WIDTH, 48);
  dbf.writeUInt8(13, 64);
  for (const [at, [name]] of polygons.entries())
    dbf.write(name.startsWith('*') ? name : ` ${name}`, 65 + at * (WIDTH + 1), encoding);
  return { shp, dbf };
}

/** As Statistics Canada's boundary files declare it. */
export const STATCAN_LAMBERT =
  'PROJCS["PCS_Lambert_Conformal_Conic",GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Lambert_Conformal_Conic"],PARAMETER["False_Easting",6200000.0],PARAMETER["False_Northing",3000000.0],PARAMETER["Central_Meridian",-91.86666666666666],PARAMETER["Standard_Parallel_1",49.0],PARAMETER["Standard_Parallel_2",77.0],PARAMETER["Latitude_Of_Origin",63.390675],UNIT["Meter",1.0]]';

/** That projection by the textbook's formulas, so that the library is not its own judge. */
export function toStatcanLambert([lng, lat]) {
  const [a, e, rad] = [6378137, Math.sqrt(0.00669438002290079), Math.PI / 180];
  const m = (phi) => Math.cos(phi * rad) / Math.sqrt(1 - (e * Math.sin(phi * rad)) ** 2);
  const t = (phi) =>
    Math.tan(Math.PI / 4 - (phi * rad) / 2) /
    ((1 - e * Math.sin(phi * rad)) / (1 + e * Math.sin(phi * rad))) ** (e / 2);
  const n = Math.log(m(49) / m(77)) / Math.log(t(49) / t(77));
  const radius = (phi) => (a * m(49) * (t(phi) / t(49)) ** n) / n;
  const angle = n * (lng + 91.86666666666666) * rad;
  return [6_200_000 + radius(lat) * Math.sin(angle), 3_000_000 + radius(63.390675) - radius(lat) * Math.cos(angle)];
}
