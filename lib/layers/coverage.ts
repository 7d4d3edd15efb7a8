import { parseRegion } from '@/lib/address/region';
import type { Catalog } from '@/lib/db/catalog';
import { type Box, boxCentre, boxesOverlap } from '@/lib/geo/box';
import { CANADA } from '@/lib/geo/country';
import { ringOfBox, ringsOverlapBox } from '@/lib/geo/polygon';

/** `CA`, or a code such as `CA-AB`, from either of those or from a province's own code or name. */
export function parseJurisdiction(text: string): string | undefined {
  const province = parseRegion(text.trim().replace(/^ca-/i, ''));
  return /^\s*(?:ca|canada)\s*$/i.test(text) ? 'CA' : province && `CA-${province}`;
}

/**
 * Whether a layer would have a feature in a box if there were one. It is taken to cover the convex outline around
 * each dataset's features, within the provinces that the dataset has records in.
 */
export function covers({ datasets, country }: Catalog, layer: string, box: Box): boolean {
  const provinces = new Set<string>(
    [boxCentre(box), ...ringOfBox(box)].flatMap((point) => country.provincesAround(point)),
  );
  return datasets.some(({ counts, extent, layer: added }) => {
    if (!counts?.layers[layer] || !extent) return false;
    if (added?.isComplete) return added.jurisdiction.some((code) => code === 'CA' || provinces.has(code.slice(3)));
    if (layer === 'provinces') return boxesOverlap(box, CANADA);
    const outline = counts.outlines?.[layer] ?? ringOfBox(extent);
    return ringsOverlapBox([outline], box) && counts.provinces.some((code) => provinces.has(code));
  });
}
