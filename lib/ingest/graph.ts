import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RoutingFolders } from '@/lib/routing/graph-files';
import { graphConfig } from '@/lib/routing/valhalla-config';
import { runValhallaTool } from '@/lib/routing/valhalla-package';
import { PbfFileWriter } from './osm/pbf-writer';
import { mergeRoads } from './osm/road-network';
import type { Progress } from './progress';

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

/** Builds one graph from the roads of these datasets, newest first. Returns its id, or null if there are no roads. */
export async function graphFromRoads(
  folders: RoutingFolders,
  datasets: number[],
  progress: Progress,
): Promise<string | null> {
  const id = randomUUID();
  const folder = folders.graph(id);
  const scratch = join(folders.scratch, id);
  for (const path of [folder, scratch]) mkdirSync(path, { recursive: true });
  const [network, country, config] = [
    join(scratch, 'roads.osm.pbf'),
    join(scratch, 'canada.osm.pbf'),
    join(scratch, 'valhalla.json'),
  ];

  const extracts = datasets
    .map(folders.roadsOf)
    .flatMap((roads) => readdirSync(roads).map((name) => join(roads, name)));
  progress.detail('joining the roads');
  if ((await mergeRoads(extracts, network)) === 0) return null;
  saveCountryBox(country);
  writeFileSync(config, JSON.stringify(graphConfig(folder, { admin: join(scratch, 'admin.sqlite') })));
  await runValhallaTool('valhalla_build_admins', ['-c', config, country]);
  await runValhallaTool('valhalla_build_tiles', ['-c', config, network], progress.detail);
  rmSync(scratch, { recursive: true });
  return id;
}
