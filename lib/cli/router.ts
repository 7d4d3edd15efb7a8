import { isIPv6 } from 'node:net';
import { OperatorError } from '@/lib/errors';
import { ensureServable } from '@/lib/ingest/built-in';
import { engineProblem } from '@/lib/routing/valhalla-package';
import { checkPort } from '@/lib/runtime/port';
import { readSettings } from '@/lib/runtime/settings';
import { routerProcess } from '@/lib/runtime/supervisor';
import { exitOnSignal, nextSignal } from './signals';
import { progress } from './terminal';
import { withStore } from './with-store';

export async function routerCommand(options: { host: string; port: string }): Promise<void> {
  const settings = readSettings();
  const [host, port] = [options.host, Number(options.port)];
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw new OperatorError('--port must be a whole number from 1 to 65535.');
  const problem = engineProblem();
  if (problem) throw new OperatorError(`The router cannot run: ${problem}`);
  await checkPort(host, port);
  exitOnSignal();
  await withStore(settings, async (store) => {
    await ensureServable(store, progress, { graph: true });
    progress.finish();
    const router = routerProcess(settings, { host, port });
    await router.start();
    const stopRequested = nextSignal();
    console.log(`The router is running at http://${isIPv6(host) ? `[${host}]` : host}:${port}`);
    await stopRequested;
    await router.stop();
  });
}
