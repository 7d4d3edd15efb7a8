import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { OsmMap } from '@/lib/ingest/map/osm-map';
import { PbfFile } from '@/lib/ingest/osm/pbf-file';
import { readOsm } from '@/lib/ingest/osm/read-osm';
import { RoadExtract } from '@/lib/ingest/osm/road-extract';
import type { DataRecord } from '@/lib/ingest/records';
import type { SourceFile } from '@/lib/ingest/tables/files';
import type { ReadContext, Reader } from './reader';

export async function* readOsmFile(path: string, source: string, context: ReadContext): AsyncGenerator<DataRecord[]> {
  const file = await PbfFile.open(path);
  const roads = new RoadExtract(join(context.roadsFolder, `${randomUUID()}.osm.pbf`), context.country);
  try {
    const { looksCutOff } = yield* readOsm(file, source, roads, new OsmMap(context.tiles), context.progress);
    if (looksCutOff) context.doubt(`${basename(path)} looks cut off: it has points for ways that are not in it.`);
  } finally {
    await file.close();
    roads.close();
  }
  context.found.hasRoads ||= roads.hasRoads;
  context.found.sourceDate ??= file.timestamp;
}

export async function osmReader(file: SourceFile): Promise<Reader> {
  if (file.path) await (await PbfFile.open(file.path)).close();
  return {
    source: 'osm',
    async *read(context) {
      // It is read out of order, which an archive does not allow.
      const path = file.path ?? join(context.scratch, 'unpacked.osm.pbf');
      if (!file.path) await writeFile(path, file.read());
      yield* readOsmFile(path, 'osm', context);
    },
  };
}
