import { POINT_UNCERTAINTY } from '@/lib/address/place';
import type { Reading } from '@/lib/address/reading';
import { append, getOrCreate } from '@/lib/collections';
import type { PlaceRow } from '@/lib/db/place-rows';
import { prepared } from '@/lib/db/prepared';
import { boxCentre, boxOf } from '@/lib/geo/box';
import { unpackRuns } from '@/lib/geo/packed-points';
import { distance, type Point } from '@/lib/geo/point';
import { type Fit, factor, type Match, nameFit, placeMatch, times } from './fit';
import { identityOf } from './name-cache';
import type { Found } from './result';
import type { Candidate } from './retrieve';
import type { GeocodingContext } from './rows';

interface Pair {
  reading: Reading;
  streets: [PlaceRow, PlaceRow];
  fit: Fit;
}

const MOST_PAIRS = 24;
/** Divided roads meet at up to four nodes, which are one crossing. */
const ONE_CROSSING = 70;

const fetchLines = prepared<{ n: number; lines: Buffer | null }, [datasets: number[], streets: number[]]>(`
  select wanted.n::int,
    (select string_agg(l.line, '') from street_lines l where l.dataset = wanted.dataset and l.street = wanted.street) as lines
  from unnest($1::int[], $2::int[]) with ordinality as wanted(dataset, street, n)
`);

const rowKey = ({ dataset, id }: PlaceRow): string => `${dataset}/${id}`;

function mayMeet(a: PlaceRow, b: PlaceRow): boolean {
  const isNear = distance([a.lng, a.lat], [b.lng, b.lat]) <= (a.radius + b.radius) * 1.5 + ONE_CROSSING;
  return isNear && identityOf(a.name) !== identityOf(b.name);
}

function pairsOf(candidates: Candidate[]): Pair[] {
  const byReading = new Map<Reading, { row: PlaceRow; part: string; fit: Fit }[]>();
  for (const { interpretation, row } of candidates) {
    const fit = interpretation.reading.cross && nameFit(interpretation, row);
    if (fit && fit.value > 0.3) append(byReading, interpretation.reading, { row, part: interpretation.part, fit });
  }
  const pairs: Pair[] = [];
  for (const [reading, streets] of byReading) {
    for (const a of streets.filter(({ part }) => part === 'name')) {
      for (const b of streets) {
        if (b.part === 'cross' && mayMeet(a.row, b.row))
          pairs.push({ reading, streets: [a.row, b.row], fit: times(a.fit, b.fit) });
      }
    }
  }
  // Candidates arrive nearest first, and the sort keeps that order among equals.
  return pairs.sort((a, b) => b.fit.value * b.reading.prior - a.fit.value * a.reading.prior).slice(0, MOST_PAIRS);
}

/** The places where two streets share a node. */
function crossings(a: Point[], b: Point[]): Point[] {
  const latitudes = new Map(a.map((point) => [point[0] + point[1] * 1e3, point[1]]));
  const clusters: Point[][] = [];
  for (const point of b) {
    if (latitudes.get(point[0] + point[1] * 1e3) !== point[1]) continue;
    const cluster = clusters.find((points) => points.some((other) => distance(other, point) < ONE_CROSSING));
    if (cluster) cluster.push(point);
    else clusters.push([point]);
  }
  return clusters.map((points) => boxCentre(boxOf(points)));
}

export async function intersect({ db, catalog }: GeocodingContext, candidates: Candidate[]): Promise<Match[]> {
  const pairs = pairsOf(candidates);
  const streets = [...new Map(pairs.flatMap((pair) => pair.streets).map((row) => [rowKey(row), row])).values()];
  if (streets.length === 0) return [];
  const rows = await fetchLines(
    db,
    streets.map(({ dataset }) => dataset),
    streets.map(({ id }) => id),
  );
  const vertices = new Map<string, Point[]>();
  for (const { n, lines } of rows) {
    const street = streets[n - 1];
    if (street && lines) vertices.set(rowKey(street), unpackRuns(lines).flat());
  }
  const verticesOf = (row: PlaceRow): Point[] => getOrCreate(vertices, rowKey(row), () => []);
  return pairs.flatMap(({ reading, streets: [place, crossStreet], fit }) =>
    crossings(verticesOf(place), verticesOf(crossStreet)).map((point, index) => {
      const sourceId = `${[place.sourceId, crossStreet.sourceId].sort().join('+')}${index > 0 ? `+${index}` : ''}`;
      const found: Found = {
        layer: 'intersection',
        place,
        crossStreet,
        point,
        sourceId,
        uncertainty: POINT_UNCERTAINTY,
      };
      // At a crossing, people leave out both streets' types and directions as a matter of course.
      return placeMatch(reading, found, fit.reasons.length > 0 ? fit : factor(fit.value ** 0.4), catalog.gazetteer);
    }),
  );
}
