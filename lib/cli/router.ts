import { OperatorError } from '@/lib/errors';
import { ensureServable } from '@/lib/ingest/built-in';
import { engineProblem } from '@/lib/routing/valhalla-package';
import { checkPort } from '@/lib/runtime/port';
import { readSettings } from '@/lib/runtime/settings';
import { routerProcess } from '@/lib/runtime/supervisor';
import { exitOnSignal, nextSignal } from './signals';
import { progress } from './terminal';
import { withStore } from './with-store';

export async function routerCommand(options: { port: string }): Promise<void> {
  const settings = readSettings();
  const port = Number(options.port);
  const problem = engineProblem();
  if (problem) throw new OperatorError(`The router cannot run: ${problem}`);
  await checkPort('127.0.0.1', port);
  exitOnSignal();
  await withStore(settings, async (store) => {
    await ensureServable(store, progress, { graph: true });
    progress.finish();
    const router = routerProcess(settings, { port });
    await router.start();
    const stopRequested = nextSignal();
    console.log(`The router is running at http://127.0.0.1:${port}`);
    await stopRequested;
    await router.stop();
  });
}
