import { join } from 'node:path';
import { type LiveData, readLiveData } from '@/lib/db/live-data';
import type { Store } from '@/lib/db/store';
import { liveGraphFolder } from '@/lib/routing/graph-files';
import { engineProblem } from '@/lib/routing/valhalla-package';
import { openDefaultData } from './default-data';
import type { Progress } from './progress';
import { readOsmFile } from './readers/osm';
import { SAMPLE_VERSION, sampleTown } from './sample-town';
import { Staging } from './staging';

// The brackets keep these apart from any name that an import can have.
const DEFAULT_DATASET = '(default)';
export const SAMPLE_DATASET = '(sample)';

function hasDefaultData({ datasets }: LiveData, checksum: string): boolean {
  return datasets.some((dataset) => dataset.name === DEFAULT_DATASET && dataset.checksum === checksum);
}

/** Loads the default data, unless this release's is there already. */
export async function stageDefaultData(staging: Staging): Promise<void> {
  const { checksum, read } = openDefaultData();
  if (hasDefaultData(staging.live, checksum)) return;
  const { shapes, records } = read();
  staging.setCountry(shapes);
  await staging.add({
    name: DEFAULT_DATASET,
    title: "Canada's places, postal areas and provinces",
    source: 'geonames',
    checksum,
    read: () => [records],
  });
}

async function stageSampleTown(staging: Staging): Promise<void> {
  await staging.add({
    name: SAMPLE_DATASET,
    title: 'the fictional sample town',
    source: 'sample',
    checksum: SAMPLE_VERSION,
    read(context) {
      const path = join(context.scratch, 'sample.osm.pbf');
      sampleTown().save(path);
      return readOsmFile(path, 'sample', context);
    },
  });
}

/** Makes sure that there is something to serve: the default data, streets, and a graph if one is wanted here. */
export async function ensureServable(store: Store, progress: Progress, { graph }: { graph: boolean }): Promise<void> {
  const lacksStreets = ({ datasets }: LiveData): boolean =>
    !datasets.some(
      ({ name, hasRoads, checksum }) => hasRoads && (name !== SAMPLE_DATASET || checksum === SAMPLE_VERSION),
    );
  const lacksGraph = (live: LiveData): boolean => graph && !liveGraphFolder(store.dataDir, live) && !engineProblem();
  // Looking first means that a start never waits for an import that is under way.
  const live = await readLiveData(store.db);
  if (hasDefaultData(live, openDefaultData().checksum) && !lacksStreets(live) && !lacksGraph(live)) return;

  await Staging.change(store, progress, async (staging) => {
    await stageDefaultData(staging);
    const withRoads = staging.datasets.filter(({ hasRoads }) => hasRoads);
    if (lacksStreets(staging.live)) await stageSampleTown(staging);
    else if (!lacksGraph(staging.live)) return;
    else if (withRoads.every((dataset) => staging.hasRoadFiles(dataset))) staging.rebuildGraph();
    else if (withRoads.every(({ name }) => name === SAMPLE_DATASET)) await stageSampleTown(staging);
    else progress.note(`Routing is off: this database's streets were imported with another UNMAP_DATA_DIR.`);
  });
}
