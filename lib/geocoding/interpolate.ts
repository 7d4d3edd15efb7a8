import { civicLabel } from '@/lib/address/civic-number';
import { POINT_UNCERTAINTY } from '@/lib/address/place';
import { prepared } from '@/lib/db/prepared';
import { alongLine, lineLength } from '@/lib/geo/line';
import { unpackRuns } from '@/lib/geo/packed-points';
import { between, distance, type Point } from '@/lib/geo/point';
import { factor, type Match, placeMatch, times } from './fit';
import { suffixDoubt, type Unnumbered, withUnit } from './matches';
import type { GeocodingContext } from './rows';

const MOST_STREETS = 12;
/** Over a longer gap, the street may bend or the numbering jump. */
const WIDEST_GAP_METRES = 500;
const WIDEST_GAP_NUMBERS = 300;

type Neighbour = [number: number, lng: number, lat: number] | null;

interface Row {
  n: number;
  low: number | null;
  high: number | null;
  line: Buffer | null;
  below: Neighbour;
  above: Neighbour;
}

function neighbour(side: '<' | '>'): string {
  return `(
    select json_build_array(a.number, a.lng, a.lat) from addresses a
    where a.dataset = wanted.dataset and a.street = wanted.street and a.number ${side} wanted.number
      and a.number between wanted.number - ${WIDEST_GAP_NUMBERS} and wanted.number + ${WIDEST_GAP_NUMBERS}
      and a.number % 2 = wanted.number % 2
    order by a.number ${side === '<' ? 'desc' : ''} limit 1
  )`;
}

const fetchSurroundings = prepared<Row, [datasets: number[], streets: number[], numbers: number[]]>(`
  select wanted.n::int, r.low, r.high, r.line, ${neighbour('<')} as below, ${neighbour('>')} as above
  from unnest($1::int[], $2::int[], $3::int[]) with ordinality as wanted(dataset, street, number, n)
  left join lateral (
    select r.low, r.high, r.line from address_ranges r
    where r.dataset = wanted.dataset and r.street = wanted.street and r.low <= wanted.number
      and r.high >= wanted.number and (wanted.number - r.low) % r.step = 0
    order by r.high - r.low limit 1
  ) r on true
`);

/** Where a number falls along a mapped range, or between known numbers on its side. Never beyond them. */
function estimate(
  number: number,
  { low, high, line, below, above }: Row,
): { point: Point; span: number; value: number } | undefined {
  const [points] = line ? unpackRuns(line) : [];
  if (points && low !== null && high !== null) {
    return { point: alongLine(points, (number - low) / (high - low)), span: lineLength(points), value: 0.85 };
  }
  if (!below || !above || above[0] - below[0] > WIDEST_GAP_NUMBERS) return undefined;
  const [from, to]: [Point, Point] = [
    [below[1], below[2]],
    [above[1], above[2]],
  ];
  const span = distance(from, to);
  if (span > WIDEST_GAP_METRES) return undefined;
  return { point: between(from, to, (number - below[0]) / (above[0] - below[0])), span, value: 0.66 };
}

export async function interpolate({ db, catalog }: GeocodingContext, all: Unnumbered[]): Promise<Match[]> {
  const wanted = all.toSorted((a, b) => b.fallback.fit.value - a.fallback.fit.value).slice(0, MOST_STREETS);
  if (wanted.length === 0) return [];
  const rows = await fetchSurroundings(
    db,
    wanted.map(({ street }) => street.dataset),
    wanted.map(({ street }) => street.id),
    wanted.map(({ reading }) => reading.civic?.number ?? 0),
  );
  return rows.flatMap((row) => {
    const { reading, street, streetFit } = wanted[row.n - 1] ?? {};
    const estimated = reading?.civic && estimate(reading.civic.number, row);
    if (!reading?.civic || !street || !streetFit || !estimated) return [];
    const [found, unitFit] = withUnit(reading, {
      layer: 'address',
      place: street,
      point: estimated.point,
      sourceId: street.sourceId,
      uncertainty: Math.round(POINT_UNCERTAINTY + estimated.span / 2),
      address: { label: civicLabel(reading.civic), unit: null, postcode: null, interpolated: true },
    });
    const value = estimated.value * (reading.civic.suffix ? 0.95 * suffixDoubt(reading) : 1);
    return [placeMatch(reading, found, times(times(streetFit, factor(value)), unitFit), catalog.gazetteer)];
  });
}
