import { z } from 'zod';
import type { Dataset } from './live-data';
import { SOURCES, type SourceInfo } from './sources';

export const coverageSchema = z.object({
  name: z.string(),
  source: z.string(),
  source_name: z.string(),
  source_url: z.string().optional(),
  licence: z.string(),
  attribution: z.string(),
  provinces: z.array(z.string()),
  bbox: z.array(z.number()).nullable(),
  counts: z.object({ places: z.number(), streets: z.number(), addresses: z.number(), pois: z.number() }),
  routing: z.boolean(),
  source_date: z.string().optional().describe('When the publisher made it, where the file says'),
  imported_at: z.string(),
});

export type DatasetCoverage = z.infer<typeof coverageSchema>;

/** What a dataset holds, where, how old it is, and on what terms. */
export function coverageOf(dataset: Dataset): DatasetCoverage {
  const source: SourceInfo = SOURCES[dataset.source];
  const { places = 0, streets = 0, addresses = 0, pois = 0, provinces = [] } = dataset.counts ?? {};
  return {
    name: dataset.name,
    source: dataset.source,
    source_name: dataset.layer?.source ?? source.name,
    source_url: dataset.layer?.source_url ?? source.url,
    licence: dataset.licence ?? source.licence,
    attribution: dataset.layer?.attribution ?? (dataset.source === 'csv' ? dataset.name : source.attribution),
    provinces,
    bbox: dataset.extent,
    counts: { places, streets, addresses, pois },
    routing: dataset.hasRoads,
    source_date: dataset.sourceDate?.toISOString(),
    imported_at: dataset.importedAt.toISOString(),
  };
}

/** Their codes, or Canada if that is nearly all of them. */
export function listProvinces(codes: readonly string[], separator: string): string {
  return codes.length > 10 ? 'Canada' : codes.join(separator);
}
