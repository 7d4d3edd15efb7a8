/** Longitude and latitude in WGS84 degrees. */
export type Point = [lng: number, lat: number];

const EARTH_RADIUS = 6_371_008.8;
export const RADIANS = Math.PI / 180;
export const METRES_PER_DEGREE = EARTH_RADIUS * RADIANS;

export function isWgs84([lng, lat]: Point): boolean {
  return Math.abs(lng) <= 180 && Math.abs(lat) <= 90;
}

/** Great-circle metres. */
export function distance(a: Point, b: Point): number {
  const sinLat = Math.sin(((b[1] - a[1]) * RADIANS) / 2);
  const sinLng = Math.sin(((b[0] - a[0]) * RADIANS) / 2);
  const h = sinLat * sinLat + Math.cos(a[1] * RADIANS) * Math.cos(b[1] * RADIANS) * sinLng * sinLng;
  return 2 * EARTH_RADIUS * Math.asin(Math.min(1, Math.sqrt(h)));
}

/** Spherical Mercator. It is conformal, so the nearest point on the plane is the nearest on the ground. */
export function project([lng, lat]: Point): [x: number, y: number] {
  const clamped = Math.max(-89.9, Math.min(89.9, lat));
  return [lng * METRES_PER_DEGREE, EARTH_RADIUS * Math.log(Math.tan(Math.PI / 4 + (clamped * RADIANS) / 2))];
}

export function between(a: Point, b: Point, fraction: number): Point {
  return [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction];
}

/** Seven decimals, about a centimetre: OpenStreetMap's own precision. */
export function roundDegrees(degrees: number): number {
  return Math.round(degrees * 1e7) / 1e7;
}
