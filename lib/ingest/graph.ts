import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RoutingFolders } from '@/lib/routing/graph-files';
import { graphConfig } from '@/lib/routing/valhalla-config';
import { runValhallaTool } from '@/lib/routing/valhalla-package';
import { PbfFileWriter } from './osm/pbf-writer';
import { mergeRoads } from './osm/road-network';
import type { Progress } from './progress';

const REPORT_MS = 100;

/** Valhalla drives on the left unless it knows the country, and extracts do not hold Canada's whole border. */
function saveCountryBox(path: string): void {
  const writer = new PbfFileWriter(path);
  writer.node(1, -142, 40);
  writer.node(2, -50, 40);
  writer.node(3, -50, 84);
  writer.node(4, -142, 84);
  writer.way({ id: 1, tags: {}, refs: [1, 2, 3, 4, 1] });
  const tags = { type: 'boundary', boundary: 'administrative', admin_level: '2', name: 'Canada', 'ISO3166-1': 'CA' };
  writer.relation({ id: 1, tags, members: [{ type: 'way', ref: 1, role: 'outer' }] });
  writer.close();
}

/** A graph that Valhalla is building in the background. */
export interface GraphBuild {
  id: string;
  finish: (progress: Progress) => Promise<void>;
  /** Stops it, if it is still running. */
  cancel: () => Promise<void>;
}

/** Starts one graph from the roads of these datasets, newest first. Nothing if they come to no roads. */
export async function startGraphBuild(folders: RoutingFolders, datasets: number[]): Promise<GraphBuild | undefined> {
  const id = randomUUID();
  const folder = folders.graph(id);
  const scratch = join(folders.scratch, id);
  for (const path of [folder, scratch]) mkdirSync(path, { recursive: true });
  const network = join(scratch, 'roads.osm.pbf');
  const country = join(scratch, 'canada.osm.pbf');
  const config = join(scratch, 'valhalla.json');

  const extracts = datasets
    .map(folders.roadsOf)
    .flatMap((roads) => readdirSync(roads).map((name) => join(roads, name)));
  if ((await mergeRoads(extracts, network)) === 0) return undefined;
  saveCountryBox(country);
  writeFileSync(config, JSON.stringify(graphConfig(folder, { admin: join(scratch, 'admin.sqlite') })));

  const cancelled = new AbortController();
  let stage = 'starting';
  const options = {
    signal: cancelled.signal,
    onStage(latest: string): void {
      stage = latest;
    },
  };
  await runValhallaTool('valhalla_build_admins', ['-c', config, country], options);
  const building = runValhallaTool('valhalla_build_tiles', ['-c', config, network], options);
  const settled = building.catch(() => {});
  return {
    id,
    async finish(progress) {
      progress.step('Building the routing graph');
      const isDone = settled.then(() => true);
      while (!(await Promise.race([isDone, sleep(REPORT_MS)]))) progress.detail(stage);
      return building;
    },
    cancel() {
      cancelled.abort();
      return settled;
    },
  };
}
