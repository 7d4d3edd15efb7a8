import { join } from 'node:path';
import { PbfFile } from './osm/pbf-file';
import { readOsm } from './osm/read-osm';
import { RoadExtract } from './osm/road-extract';
import type { DataRecord } from './records';
import type { ReadContext } from './staging';

export async function* readOsmFiles(
  paths: string[],
  source: string,
  context: ReadContext,
): AsyncGenerator<DataRecord[]> {
  const { found } = context;
  for (const [index, path] of paths.entries()) {
    const file = await PbfFile.open(path);
    const roads = new RoadExtract(join(context.roadsFolder, `${index}.osm.pbf`), context.country);
    try {
      yield* readOsm(file, source, roads, context.progress);
    } finally {
      await file.close();
      roads.close();
    }
    found.hasRoads ||= roads.hasRoads;
    found.sourceDate ??= file.timestamp;
  }
}
