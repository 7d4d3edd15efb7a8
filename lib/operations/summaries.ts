import { getOrCreate } from '@/lib/collections';
import { boxCentre, boxOf } from '@/lib/geo/box';
import { polygonsSchema } from '@/lib/geo/geojson';
import { METRES_PER_DEGREE, RADIANS } from '@/lib/geo/point';
import { signedArea } from '@/lib/geo/polygon';
import type { GeocodeResult } from '@/lib/geocoding/result';
import type { Hit } from '@/lib/layers/hits';
import { counted } from '@/lib/plural';
import type { Isochrone } from '@/lib/routing/isochrone';
import type { Routed } from '@/lib/routing/route';

const MAIN_ROADS = 4;
const WHOLE_NUMBER = new Intl.NumberFormat('en-CA', { maximumFractionDigits: 0 });

function formatDistance(metres: number): string {
  if (metres < 1_000) return `${Math.round(metres)} m`;
  return `${metres < 100_000 ? Math.round(metres / 100) / 10 : WHOLE_NUMBER.format(metres / 1000)} km`;
}

function formatDuration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 60) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function resultLine({
  name,
  layer,
  lng,
  lat,
  address,
  category,
  distance,
  match_type,
  match_reasons,
  source,
}: GeocodeResult): string {
  const street = layer === 'poi' && address?.street && `${address.housenumber} ${address.street}`;
  const where = [
    street,
    address?.city !== name && !name.endsWith(`, ${address?.city}`) && address?.city,
    address?.region,
  ];
  const details = [
    where.filter(Boolean).join(', '),
    category,
    distance !== undefined && `${formatDistance(distance)} away`,
    match_reasons?.length && `${match_type} match: ${match_reasons.join(', ')}`,
    source === 'sample' && 'fictional sample data',
  ];
  return `${name} [${layer}] at ${lng}, ${lat} (${details.filter(Boolean).join('; ')})`;
}

export function summarizeResults(results: GeocodeResult[]): string {
  return results.length === 0
    ? 'No results.'
    : [`${counted(results.length, 'result')}:`, ...results.map(resultLine)].join('\n');
}

export function hitLine({ name, layer, id, province }: Hit): string {
  return `${name} [${layer}] id ${id}${province && layer !== 'provinces' ? `, ${province}` : ''}`;
}

/** The few roads that the trip spends longest on, in the order met. */
function mainRoads({ trip }: Routed): string[] {
  const roads = new Map<string, { length: number }>();
  for (const { street_names: names = [], length } of trip.maneuvers) {
    const name = names.find((each) => /\p{L}{2}/u.test(each)) ?? (names[0] && `Highway ${names[0]}`);
    if (name) getOrCreate(roads, name, () => ({ length: 0 })).length += length;
  }
  const longest = [...roads].sort((a, b) => b[1].length - a[1].length).slice(0, MAIN_ROADS);
  return [...roads.keys()].filter((name) => longest.some(([other]) => other === name));
}

export function summarizeRoute(routed: Routed, mode: string): string {
  const { distanceMeters, durationSeconds, warnings = [], truck } = routed.route;
  const roads = mainRoads(routed);
  const all = [...warnings, ...(truck?.warnings ?? [])];
  // Fifty stops may each have been moved; one line of a kind is enough here.
  const shown = all.filter(
    (warning, at) => all.findIndex(({ code, where }) => code === warning.code && where === warning.where) === at,
  );
  return [
    `${formatDistance(distanceMeters)}, ${formatDuration(durationSeconds)} (${mode})${roads.length > 0 ? ` via ${roads.join(', ')}` : ''}.`,
    ...shown.map(({ message }) => `Warning: ${message}`),
    ...(truck ? ['Truck restrictions come from OpenStreetMap alone: obey posted signs.'] : []),
  ].join('\n');
}

export function summarizeIsochrone({ features, warnings = [] }: Isochrone, mode: string): string {
  const lines = features.map(({ properties, geometry }) => {
    const polygons = polygonsSchema.parse(geometry);
    const box = boxOf(polygons.flat(2));
    const degrees = polygons.reduce((sum, [outer = []]) => sum + Math.abs(signedArea(outer)), 0);
    const squareKm = degrees * (METRES_PER_DEGREE / 1000) ** 2 * Math.cos(boxCentre(box)[1] * RADIANS);
    return `${properties.contour} min: about ${Number(squareKm.toPrecision(2))} km², within [${box.join(', ')}]`;
  });
  return [
    `${counted(features.length, 'area')} (${mode}):`,
    ...lines,
    ...warnings.map(({ message }) => `Warning: ${message}`),
  ].join('\n');
}
