import { z } from 'zod';
import type { Gazetteer } from '@/lib/address/gazetteer';
import { minBy } from '@/lib/collections';
import type { LayerDescription } from '@/lib/db/schema/data';
import { OperatorError } from '@/lib/errors';
import { type Box, boxCentre } from '@/lib/geo/box';
import { distance } from '@/lib/geo/point';
import { PROVINCES, type ProvinceCode } from '@/lib/geo/provinces';
import { parseJurisdiction } from '@/lib/layers/coverage';
import { isStandardLayer } from '@/lib/layers/list';
import { counted } from '@/lib/plural';

const said = z.string().trim().min(1, 'must not be empty').max(2_000, 'is longer than 2,000 characters');

const optionsSchema = z.object({
  id: z
    .string()
    .regex(/^[a-z0-9][\w-]{0,63}$/i, 'takes up to 64 letters, digits, hyphens and underscores, with no accents')
    .refine((id) => !(id in Object.prototype), 'cannot be that word')
    .refine(
      (id) => !isStandardLayer(id.toLowerCase()),
      'is that of a standard layer, which imports fill. Choose another',
    ),
  licence: said,
  nameEn: said.optional(),
  nameFr: said.optional(),
  attribution: said.optional(),
  coverage: said.optional(),
  knownGaps: said.optional(),
  source: said.optional(),
  sourceUrl: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional(),
  jurisdiction: z
    .string()
    .transform((list) => list.split(',').map((code) => parseJurisdiction(code) ?? ''))
    .refine((codes) => !codes.includes(''), 'takes CA, or provinces such as CA-AB,CA-SK')
    .optional(),
  complete: z.boolean().optional(),
});

/** What the operator says of a layer. */
export type LayerOptions = z.infer<typeof optionsSchema>;

export function parseLayerOptions(options: unknown): LayerOptions {
  const { data, error } = optionsSchema.safeParse(options);
  if (data) return data;
  const [{ path, message } = { path: [], message: '' }] = error.issues;
  throw new OperatorError(`--${String(path[0]).replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)} ${message}.`);
}

/** Metres across a layer that is still one town's. */
const LOCAL = 100_000;

interface Found {
  count: number;
  extent: Box;
  provinces: ProvinceCode[];
}

const isNational = (provinces: ProvinceCode[]): boolean => provinces.length === Object.keys(PROVINCES).length;

function coverageOf({ count, extent, provinces }: Found, gazetteer: Gazetteer): string {
  const features = counted(count, 'feature');
  if (isNational(provinces)) return `${features}, in every province and territory of Canada.`;
  const [west, south, east, north] = extent;
  const box = [Math.floor(west * 100), Math.floor(south * 100), Math.ceil(east * 100), Math.ceil(north * 100)];
  const within = `within [${box.map((hundredths) => hundredths / 100).join(', ')}]`;
  if (provinces.length === 0) return `${features}, all outside Canada's border, ${within}.`;
  const isLocal = distance([west, south], [east, north]) < LOCAL;
  const largest = minBy(gazetteer.inBox(extent), ({ place }) => -place.population);
  const town =
    isLocal &&
    ((largest?.place.population && (largest.parent ?? largest)) || gazetteer.likeliestTown(boxCentre(extent)));
  const where = new Intl.ListFormat('en-CA').format(provinces.map((code) => PROVINCES[code].names.en));
  return `${features}, only ${town ? `around ${town.place.name}, ` : 'in '}${where}, ${within}.`;
}

/** Fills what the operator left out from the layer's features. */
export function describe(options: LayerOptions, found: Found, gazetteer: Gazetteer): LayerDescription {
  const { id, licence, nameEn, nameFr, attribution = licence } = options;
  const jurisdiction =
    options.jurisdiction ??
    (isNational(found.provinces) || found.provinces.length === 0
      ? ['CA']
      : found.provinces.map((code) => `CA-${code}`));
  return {
    id,
    display_name: { en: nameEn ?? nameFr ?? id, fr: nameFr ?? nameEn ?? id },
    licence,
    attribution,
    coverage:
      options.coverage ?? (options.complete ? `All of ${jurisdiction.join(', ')}.` : coverageOf(found, gazetteer)),
    isComplete: options.complete,
    known_gaps: options.knownGaps,
    source: options.source,
    source_url: options.sourceUrl,
    jurisdiction,
  };
}
