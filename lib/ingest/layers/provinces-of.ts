import type { Gazetteer } from '@/lib/address/gazetteer';
import { unique } from '@/lib/collections';
import { boxOfRuns } from '@/lib/geo/box';
import type { Geometry } from '@/lib/geo/geometry';
import { distance, type Point } from '@/lib/geo/point';
import { largestPolygon, pointInside } from '@/lib/geo/polygon';
import type { ProvinceCode } from '@/lib/geo/provinces';
import { AreaIndex } from '@/lib/geo/spatial-index';

/** Metres across an area whose middle may be at sea, or which may span provinces. */
const LARGE = 300_000;
/** Towns that straddle a boundary must not cost a feature its province. */
const MAJORITY = 0.8;
const LINE_SAMPLES = 8;

function witnesses({ points, lines, polygons }: Geometry, gazetteer: Gazetteer): ProvinceCode[] {
  const box = boxOfRuns(polygons.flat());
  if (polygons.length > 0 && distance([box[0], box[1]], [box[2], box[3]]) > LARGE) {
    const area = new AreaIndex([{ value: true, polygons }]);
    const towns = gazetteer.inBox(box).filter(({ point }) => area.containing(point).length > 0);
    if (towns.length > 0) return towns.flatMap(({ place }) => place.region ?? []);
  }
  const largest = largestPolygon(polygons);
  const provincesAt = (samples: Point[]): ProvinceCode[] =>
    samples.flatMap((point) => (gazetteer.country.contains(point) && gazetteer.provinceAt(point)) || []);
  const inMiddle = provincesAt(largest ? [pointInside(largest)] : []);
  if (inMiddle.length > 0) return inMiddle;
  // An area whose middle is abroad may still reach across the border.
  return provincesAt(
    [points, ...lines, largest?.[0] ?? []].flatMap((run) =>
      run.filter((_, at) => at % Math.ceil(run.length / LINE_SAMPLES) === 0),
    ),
  );
}

/** The provinces that a feature reaches into, and the one that it is in, if there is one. */
export function provincesOf(
  geometry: Geometry,
  gazetteer: Gazetteer,
): { all: ProvinceCode[]; main: ProvinceCode | null } {
  const votes = witnesses(geometry, gazetteer);
  const all = unique(votes);
  return {
    all,
    main: all.find((code) => votes.filter((vote) => vote === code).length >= votes.length * MAJORITY) ?? null,
  };
}
