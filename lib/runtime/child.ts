import cluster from 'node:cluster';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { ListenOptions } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@/lib/errors';
import { log } from '@/lib/log';
import { scrub } from '@/lib/loggable';
import { tellSupervisor } from './messages';

interface Service {
  server: Server;
  listen: ListenOptions;
  close: () => Promise<void>;
}

const NOTICE_MS = 100;
const DRAIN_MS = 5_000;
/** Just under the supervisor's own deadline, since an orphan has nobody to end it. */
const STOP_MS = 9_000;

/** Node and Next print an error whole, and a failed query's error holds its parameters. */
function keepConsoleInTheLog(): void {
  // Next announces its loading, which comes at the first page, long after the start.
  console.log = (text: unknown): void => log('debug', 'a library printed a line', { text: scrub(String(text)) });
  for (const level of ['warn', 'error'] as const) {
    console[level] = (...values: unknown[]): void => {
      const error = values.find((value) => value instanceof Error);
      log(level, 'a library reported a problem', error ? { error } : { text: scrub(String(values[0])) });
    };
  }
}

async function drain({ server, close }: Service, exitCode: number): Promise<void> {
  setTimeout(() => process.exit(1), STOP_MS);
  setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  // Closing a busy client's connection would cross its next request. So its next answer tells it to leave.
  server.prependListener('request', (_, response) => Object.assign(response, { shouldKeepAlive: false }));
  await sleep(NOTICE_MS);
  setInterval(() => server.closeIdleConnections(), 20);
  await new Promise((closed) => server.close(closed));
  await close();
  process.exit(exitCode);
}

/** Runs a server as a supervised process: it says when it is ready, and drains when told to stop or orphaned. */
export async function runChild(title: string, start: () => Promise<Service>): Promise<void> {
  process.title = title;
  if (process.env.NODE_ENV !== 'development') keepConsoleInTheLog();
  // Ctrl-C and a closed terminal reach the whole process group. The supervisor stops its children in order.
  for (const signal of ['SIGINT', 'SIGHUP']) process.on(signal, () => {});
  if (!process.connected) process.exit(1);
  try {
    const service = await start();
    void tellSupervisor({ type: 'binding' });
    await once(service.server.listen(service.listen), 'listening');
    let isStopping = false;
    const stop = (exitCode: number): void => {
      if (!isStopping) void drain(service, exitCode);
      isStopping = true;
    };
    // Otherwise node:cluster ends an orphaned worker at once, with its requests and its unsaved counts.
    if (cluster.worker) cluster.worker.exitedAfterDisconnect = true;
    process.on('SIGTERM', () => stop(0)).on('disconnect', () => stop(0));
    process.on('uncaughtException', (error) => {
      log('error', 'an error was not caught', { error });
      stop(1);
    });
    if (!process.connected) stop(0);
    void tellSupervisor({ type: 'ready' });
  } catch (error) {
    await tellSupervisor({ type: 'failure', reason: messageOf(error) });
    process.exit(1);
  }
}
