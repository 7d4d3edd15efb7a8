import { z } from 'zod';
import { unique } from '@/lib/collections';
import type { Dataset, LiveData } from '@/lib/db/live-data';
import { SOURCES, type SourceInfo } from '@/lib/db/sources';
import { ApiError, type ErrorCode } from '@/lib/errors';
import { counted } from '@/lib/plural';

export const layerSchema = z.object({
  id: z.string(),
  display_name: z.object({ en: z.string(), fr: z.string() }),
  licence: z.string(),
  attribution: z.string(),
  coverage: z.string(),
  known_gaps: z.string().optional(),
  source: z.string().optional(),
  source_url: z.string().optional(),
  updated_at: z.string().optional(),
  jurisdiction: z.array(z.string()).optional(),
});

export type Layer = z.infer<typeof layerSchema>;

const CUT_OFF = 'A boundary that an extract cuts off is left out, so no result does not prove that there is none.';

const STANDARD_LAYERS = [
  {
    id: 'provinces',
    display_name: { en: 'Provinces and territories', fr: 'Provinces et territoires' },
    known_gaps: 'Unless a province’s own boundary has been imported, its outline is good to a few kilometres only.',
  },
  { id: 'municipalities', display_name: { en: 'Municipalities', fr: 'Municipalités' }, known_gaps: CUT_OFF },
  {
    id: 'parks',
    display_name: { en: 'Parks and protected areas', fr: 'Parcs et aires protégées' },
    known_gaps: CUT_OFF,
  },
  {
    id: 'aboriginal-lands',
    display_name: { en: 'Indigenous lands', fr: 'Terres autochtones' },
    known_gaps: `Reserves and settlement lands as mapped in OpenStreetMap, not traditional territories. ${CUT_OFF}`,
  },
];

function coverageOf(id: string, holders: Dataset[]): string {
  if (id === 'provinces') return 'All of Canada.';
  if (holders.length === 0) return 'Nowhere yet: no imported extract holds any.';
  const count = holders.reduce((sum, { counts }) => sum + (counts?.layers[id] ?? 0), 0);
  const names = holders.map(({ name, source }) => (source === 'sample' ? 'the fictional sample town' : name));
  return `${counted(count, 'feature')}, only within: ${names.join(', ')}.`;
}

function standardLayer(datasets: Dataset[], { id, display_name, known_gaps }: (typeof STANDARD_LAYERS)[number]): Layer {
  const holders = datasets.filter(({ counts }) => counts?.layers[id]);
  // The default dataset's only polygons are Natural Earth's.
  const used = unique(holders.map(({ source }) => (source === 'geonames' ? 'natural_earth' : source)));
  const sources: SourceInfo[] = used.length > 0 ? used.map((source) => SOURCES[source]) : [SOURCES.osm];
  return {
    id,
    display_name,
    licence: sources.map(({ licence }) => licence).join('; '),
    attribution: sources.map(({ attribution }) => attribution).join('; '),
    coverage: coverageOf(id, holders),
    known_gaps,
    source: sources.map(({ name }) => name).join('; '),
    source_url: sources[0]?.url,
    updated_at: holders.at(-1)?.importedAt.toISOString(),
    jurisdiction: ['CA'],
  };
}

type Data = Pick<LiveData, 'datasets'>;

const layersByData = new WeakMap<Data, Map<string, Layer>>();

function layersOf(data: Data): Map<string, Layer> {
  let layers = layersByData.get(data);
  if (!layers) {
    const standard = STANDARD_LAYERS.map((layer) => standardLayer(data.datasets, layer));
    const added = data.datasets.flatMap(({ layer, importedAt }) =>
      layer ? layerSchema.parse({ ...layer, updated_at: importedAt.toISOString() }) : [],
    );
    layers = new Map(
      [...standard, ...added.sort((a, b) => a.id.localeCompare(b.id))].map((layer) => [layer.id, layer]),
    );
    layersByData.set(data, layers);
  }
  return layers;
}

export function listLayers(data: Data): Layer[] {
  return [...layersOf(data).values()];
}

export function isStandardLayer(id: string): boolean {
  return STANDARD_LAYERS.some((layer) => layer.id === id);
}

/** Refuses an id that is no layer's. */
export function describeLayer(data: Data, id: string, refusal: ErrorCode = 'bad_request'): Layer {
  const layers = layersOf(data);
  const layer = layers.get(id);
  if (layer) return layer;
  throw new ApiError(refusal, `unknown layer ${JSON.stringify(id)}; the layers are ${[...layers.keys()].join(', ')}`);
}

export function checkLayerIds(data: Data, ids: string[], refusal?: ErrorCode): void {
  for (const id of ids) describeLayer(data, id, refusal);
}
