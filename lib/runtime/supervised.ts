import type { ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { messageOf, OperatorError } from '@/lib/errors';
import { log } from '@/lib/log';
import { type ChildMessage, childMessageSchema } from './messages';

const STOP_DEADLINE_MS = 10_000;
const FIRST_RESTART_DELAY_MS = 50;
const LONGEST_RESTART_DELAY_MS = 5_000;

/** A child process that is started again whenever it dies, until it is stopped. `down` tells of each death. */
export class Supervised extends EventEmitter<{ message: [ChildMessage]; down: [] }> {
  private child: ChildProcess | undefined;
  private stopped = false;
  private restartTimer: NodeJS.Timeout | undefined;

  constructor(
    readonly name: 'router' | 'worker',
    private readonly spawn: () => ChildProcess,
  ) {
    super();
  }

  /** Resolves when it is ready. If it never gets that far, it is not started again. */
  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      const child = this.spawn();
      let failure: string | undefined;
      let isReady = false;
      this.child = child;
      // A process that could not be made at all gives `error` and `close`, and no `exit`.
      child.on('error', (error) => {
        if (!child.pid) reject(new OperatorError(`The ${this.name} did not start: ${messageOf(error)}`));
      });
      child.once('exit', (code, signal) => {
        const ending = `it ended with ${signal ?? `code ${code}`}`;
        if (isReady) this.restart(ending, FIRST_RESTART_DELAY_MS);
        else reject(new OperatorError(`The ${this.name} did not start: ${failure ?? ending}`));
      });
      child.on('message', (sent) => {
        const message = childMessageSchema.safeParse(sent).data;
        if (!message) return;
        this.emit('message', message);
        if (message.type === 'failure') failure = message.reason;
        if (message.type !== 'ready') return;
        isReady = true;
        resolve();
      });
    });
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.restartTimer);
    const { child } = this;
    if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
    const deadline = setTimeout(() => child.kill('SIGKILL'), STOP_DEADLINE_MS);
    child.kill('SIGTERM');
    await once(child, 'exit');
    clearTimeout(deadline);
  }

  private restart(reason: string, delayMs: number): void {
    if (this.stopped) return;
    log('warn', `the ${this.name} is down, and will be restarted`, { reason });
    this.emit('down');
    this.restartTimer = setTimeout(() => {
      this.start().then(
        () => log('info', `the ${this.name} is back`),
        (error: unknown) => this.restart(messageOf(error), Math.min(delayMs * 3, LONGEST_RESTART_DELAY_MS)),
      );
    }, delayMs);
  }
}
