import type { ChildProcess } from 'node:child_process';
import { isObject } from '@/lib/json';

/**
 * node:cluster hands each connection to a worker, and keeps it until the worker says whether it took it. If the worker
 * dies first, the caller is left waiting for good. This hangs up on that caller. It reads Node's own messages
 * (lib/internal/cluster/round_robin_handle.js), and does nothing if they change.
 */
export function hangUpOnLostHandoff(worker: ChildProcess): ChildProcess {
  let pending: unknown;
  worker.send = new Proxy(worker.send, {
    apply(send, self, args: unknown[]): unknown {
      const [message, handle] = args;
      if (isObject(message) && message.act === 'newconn') pending = handle;
      return Reflect.apply(send, self, args);
    },
  });
  worker.prependListener('internalMessage', (message: unknown) => {
    if (isObject(message) && 'accepted' in message) pending = undefined;
  });
  return worker.once('exit', () => {
    if (isObject(pending) && typeof pending.close === 'function') pending.close();
  });
}
