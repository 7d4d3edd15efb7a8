// Union and difference of areas on the plane. An area is a list of open rings: outlines wind positively, and each
// is followed by its holes.
import { booleanOpWithPolyTree, ClipType, FillRule, type Paths64, type PolyPath64, PolyTree64 } from 'clipper2-ts';
import type { Ring } from '@/lib/geo/polygon';

function toPaths(rings: readonly Ring[]): Paths64 {
  return rings.map((ring) => ring.map(([x, y]) => ({ x, y })));
}

function combine(operation: ClipType, subject: readonly Ring[], clip: readonly Ring[], rule: FillRule): Ring[] {
  const tree = new PolyTree64();
  booleanOpWithPolyTree(operation, toPaths(subject), toPaths(clip), tree, rule);
  const childrenOf = (node: PolyPath64): PolyPath64[] => Array.from({ length: node.count }, (_, at) => node.child(at));
  const rings: Ring[] = [];
  const outlines = childrenOf(tree);
  for (const outline of outlines) {
    const holes = childrenOf(outline);
    for (const { poly } of [outline, ...holes]) rings.push((poly ?? []).map(({ x, y }) => [x, y]));
    for (const hole of holes) outlines.push(...childrenOf(hole));
  }
  return rings;
}

export function union(...areas: Ring[][]): Ring[] {
  return combine(ClipType.Union, areas.flat(), [], FillRule.Positive);
}

export function difference(area: Ring[], taken: Ring[]): Ring[] {
  return combine(ClipType.Difference, area, taken, FillRule.Positive);
}

/** The area inside an odd number of rings, however they wind, nest or cross. */
export function untangled(rings: Ring[]): Ring[] {
  return combine(ClipType.Union, rings, [], FillRule.EvenOdd);
}
