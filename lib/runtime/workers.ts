import cluster from 'node:cluster';
import { packageFile } from '@/lib/package-files';
import { hangUpOnLostHandoff } from './lost-handoff';
import type { Settings } from './settings';
import { createStandIn } from './stand-in';
import { Supervised } from './supervised';

/** The gateway workers, which share the port. They have yet to be started. */
export function createWorkers(
  settings: Settings,
  count: number,
  env: NodeJS.ProcessEnv,
): { workers: Supervised[]; stop: () => Promise<void> } {
  // Next looks for its build in the working directory.
  cluster.setupPrimary({ exec: packageFile('dist', 'worker.js'), args: [], cwd: packageFile() });
  const standIn = createStandIn(settings);
  const workers = Array.from({ length: count }, () =>
    new Supervised('worker', () => hangUpOnLostHandoff(cluster.fork(env).process))
      .on('down', standIn.takePort)
      // Messages keep their order, so this comes before node:cluster's own request for the port.
      .on('message', ({ type }) => type === 'binding' && standIn.yieldPort()),
  );
  return {
    workers,
    async stop() {
      standIn.yieldPort();
      await Promise.all(workers.map((worker) => worker.stop()));
    },
  };
}
