import { expect, onTestFinished, test } from 'vitest';
import { launch } from '../support/deployment';
import { processTree, stillRunning } from '../support/processes';

test('a process that never yields ends when its parent is killed', async () => {
  const busy = `import('./lib/end-with-parent.ts').then(({ endWithParent }) => {
    endWithParent();
    process.stdout.write('busy', () => { for (;;); });
  })`;
  const parent = launch('sh', ['-c', '"$@" & wait', 'sh', process.execPath, '--import', 'tsx', '-e', busy]);
  onTestFinished(() => parent.signal('SIGKILL'));
  await parent.prints(/^busy/);
  const processes = processTree(parent.child.pid);
  expect(processes.length).toBeGreaterThan(1);
  parent.child.kill('SIGKILL');
  await expect.poll(() => stillRunning(processes), { timeout: 20_000 }).toEqual([]);
});
