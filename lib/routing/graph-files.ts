import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { dataFolder } from '@/lib/db/data-folder';
import type { LiveData } from '@/lib/db/live-data';

export interface RoutingFolders {
  /** One dataset's road extracts. */
  roadsOf: (dataset: number) => string;
  graph: (id: string) => string;
  /** For an import's temporary files. */
  scratch: string;
  /** Deletes all other graphs and roads, and the temporary files. */
  keepOnly: (graph: string | undefined, datasets: number[]) => void;
}

/** They are kept apart by database, since one data folder may be used with several. */
export function routingFolders(dataDir: string, deploymentId: string): RoutingFolders {
  const root = dataFolder(dataDir, 'routing', deploymentId);
  const prune = (folder: string, keep: unknown[]): void => {
    for (const name of existsSync(join(root, folder)) ? readdirSync(join(root, folder)) : []) {
      if (!keep.map(String).includes(name))
        rmSync(join(root, folder, name), { recursive: true, force: true, maxRetries: 3 });
    }
  };
  return {
    roadsOf: (dataset) => join(root, 'roads', String(dataset)),
    graph: (id) => join(root, 'graphs', id),
    scratch: join(root, 'scratch'),
    keepOnly(graph, datasets) {
      prune('graphs', [graph]);
      prune('roads', datasets);
      prune('scratch', []);
    },
  };
}

/** Where the graph in service is, if it is in this data folder. */
export function liveGraphFolder(dataDir: string, { graph, deploymentId }: LiveData): string | undefined {
  const folder = graph && existsSync(dataDir) && routingFolders(dataDir, deploymentId).graph(graph.id);
  return folder && existsSync(folder) ? folder : undefined;
}
