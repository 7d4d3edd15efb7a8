import { Worker } from 'node:worker_threads';

const WATCH = `
  const parent = process.getBuiltinModule('node:worker_threads').workerData;
  setInterval(() => process.ppid !== parent && process.kill(process.pid, 'SIGKILL'), 200);
`;

/** For a process whose deadline is kept by its parent. A thread watches, since the main one may never yield. */
export function endWithParent(): void {
  new Worker(WATCH, { eval: true, workerData: process.ppid, execArgv: [] }).unref();
}
