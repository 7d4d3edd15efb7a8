import { writeFileSync } from 'node:fs';
import proj4 from 'proj4';
import { boxOf } from '@/lib/geo/box';
import type { Point } from '@/lib/geo/point';
import type { Polygon } from '@/lib/geo/polygon';
import { simplifyWithin } from '@/lib/geo/simplify';

const WIDTH = 1000;
/** Statistics Canada's Lambert, which is the shape that Canadians know. */
const { forward } = proj4('WGS84', '+proj=lcc +lat_0=63.4 +lon_0=-91.87 +lat_1=49 +lat_2=77 +ellps=GRS80');

/** The provinces with a dot for each town, in colours that suit both a light page and a dark one. */
export function buildCountryPicture(
  path: string,
  provinces: Polygon[],
  towns: { point: Point; population: number }[],
): void {
  const rings = provinces.flat().map((ring) => ring.map((point) => forward(point)));
  const [left, bottom, right, top] = boxOf(rings.flat());
  const scale = (WIDTH - 20) / (right - left);
  const place = ([x, y]: Point): Point => [Math.round(10 + (x - left) * scale), Math.round(10 + (top - y) * scale)];
  const land = rings
    .map((ring) => simplifyWithin(ring.map(place), 0.7))
    .filter((ring) => ring.length > 4)
    .map((ring) => `M${ring.join(' ')}Z`);
  const dots = (width: number, least: number, opacity: number): string => {
    const spots = new Set(
      towns.filter(({ population }) => population >= least).map(({ point }) => `M${place(forward(point))}h.1`),
    );
    return `<path d="${[...spots].join('')}" stroke="#d8402f" stroke-opacity="${opacity}" stroke-width="${width}" stroke-linecap="round"/>`;
  };
  const height = Math.round((top - bottom) * scale + 20);
  writeFileSync(
    path,
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}"><path d="${land.join('')}" fill="#988f7a" fill-opacity=".16" stroke="#8c8778" stroke-opacity=".7" stroke-linejoin="round"/>${dots(18, 500_000, 0.22)}${dots(3.2, 0, 0.85)}</svg>`,
  );
}
