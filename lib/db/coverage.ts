import type { Box } from '@/lib/geo/box';
import type { Dataset } from './live-data';
import { SOURCES, type SourceInfo } from './sources';

export interface DatasetCoverage {
  name: string;
  source: string;
  source_name: string;
  source_url: string | undefined;
  licence: string;
  attribution: string;
  provinces: string[];
  bbox: Box | null;
  counts: { places: number; streets: number; addresses: number; pois: number };
  routing: boolean;
  /** When the publisher made it, where the file says. */
  source_date: string | undefined;
  imported_at: string;
}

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
