// Union and difference of areas on the plane. An area is a list of open rings: outlines wind positively, and each
// is followed by its holes.
// Not clipper2-ts: where clipped rings share an edge, it floods land and can loop for ever.
import ClipperLib from 'clipper-lib';
import type { Ring } from '@/lib/geo/polygon';

const { ClipType, PolyFillType, PolyType } = ClipperLib;

function combine(operation: ClipperLib.ClipType, subject: Ring[], clip: Ring[], rule: ClipperLib.PolyFillType): Ring[] {
  if (subject.length === 0) return [];
  const toPaths = (rings: Ring[]): ClipperLib.Paths => rings.map((ring) => ring.map(([X, Y]) => ({ X, Y })));
  const [clipper, tree] = [new ClipperLib.Clipper(), new ClipperLib.PolyTree()];
  clipper.AddPaths(toPaths(subject), PolyType.ptSubject, true);
  clipper.AddPaths(toPaths(clip), PolyType.ptClip, true);
  clipper.Execute(operation, tree, rule, rule);
  return ClipperLib.JS.PolyTreeToExPolygons(tree).flatMap(({ outer, holes }) =>
    [outer, ...holes].map((path): Ring => path.map(({ X, Y }) => [X, Y])),
  );
}

export function union(...areas: Ring[][]): Ring[] {
  return combine(ClipType.ctUnion, areas.flat(), [], PolyFillType.pftPositive);
}

export function difference(area: Ring[], taken: Ring[]): Ring[] {
  return combine(ClipType.ctDifference, area, taken, PolyFillType.pftPositive);
}

/** The area inside an odd number of rings, however they wind, nest or cross. */
export function untangled(rings: Ring[]): Ring[] {
  return combine(ClipType.ctUnion, rings, [], PolyFillType.pftEvenOdd);
}
