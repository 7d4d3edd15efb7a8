import { once } from 'node:events';
import type { Server } from 'node:http';
import type { ListenOptions } from 'node:net';
import { messageOf } from '@/lib/errors';

/** What a supervised process tells its supervisor, once. */
export type ChildReport = { ready: true } | { failure: string };

const DRAIN_MS = 5_000;

/** Runs a server as a supervised process: it says when it is ready, and drains when told to stop or orphaned. */
export async function runChild(
  title: string,
  start: () => Promise<{ server: Server; listen: ListenOptions; close: () => Promise<void> }>,
): Promise<void> {
  process.title = title;
  const report = (message: ChildReport, then?: () => void): void =>
    void process.send?.(message, undefined, undefined, then ?? (() => {}));
  // Ctrl-C reaches the whole process group. The supervisor stops its children in order.
  process.on('SIGINT', () => {});
  if (!process.connected) process.exit(1);
  try {
    const { server, listen, close } = await start();
    await once(server.listen(listen), 'listening');
    let isStopping = false;
    const stop = async (): Promise<void> => {
      if (isStopping) return;
      isStopping = true;
      const closeIdle = setInterval(() => server.closeIdleConnections(), 20);
      setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await new Promise((closed) => server.close(closed));
      clearInterval(closeIdle);
      await close();
      process.exit(0);
    };
    process.on('SIGTERM', stop).on('disconnect', stop);
    if (!process.connected) void stop();
    report({ ready: true });
  } catch (error) {
    report({ failure: messageOf(error) }, () => process.exit(1));
  }
}
