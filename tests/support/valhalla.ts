import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { readLiveData } from '@/lib/db/live-data';
import { routingFolders } from '@/lib/routing/graph-files';
import { findProgram, freePort, ROOT } from './machine';

/** Valhalla's generator of its default settings is a Python script. */
export const python = findProgram('python3');

/** Serves a deployment's graph on Valhalla's default settings, and returns the port. */
export async function startStockValhalla(app) {
  const { deploymentId, graph } = await app.withStore(({ db }) => readLiveData(db));
  const tiles = routingFolders(app.env.UNMAP_DATA_DIR, deploymentId).graph(graph.id);
  const generator = join(ROOT, 'node_modules/@valhallajs/valhallajs/valhalla_build_config');
  const config = JSON.parse(execFileSync(python, [generator, '--mjolnir-tile-dir', tiles], { encoding: 'utf8' }));
  config.logging.type = '';
  const port = await freePort();
  const env = { PORT: String(port), VALHALLA_CONFIG: JSON.stringify(config) };
  await app.launch([], env, [process.execPath, join(ROOT, 'tests/support/stock-valhalla.js')]).prints(/listening/);
  return port;
}
