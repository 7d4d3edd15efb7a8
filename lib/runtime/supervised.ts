import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { z } from 'zod';
import { OperatorError } from '@/lib/errors';

const failureSchema = z.object({ failure: z.string() });
const readySchema = z.object({ ready: z.literal(true) });

const STOP_DEADLINE_MS = 10_000;
const LONGEST_RESTART_DELAY_MS = 5_000;

/** A child process that is started again whenever it dies, until it is stopped. */
export class Supervised {
  private child: ChildProcess | undefined;
  private stopped = false;
  private restartTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly name: string,
    private readonly spawn: () => ChildProcess,
  ) {}

  /** Resolves when it is ready. If it never gets that far, it is not started again. */
  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      const child = this.spawn();
      let failure: string | undefined;
      const ended = (code: number | null, signal: string | null): void =>
        reject(
          new OperatorError(
            `The ${this.name} did not start: ${failure ?? `it ended with ${signal ?? `code ${code}`}`}`,
          ),
        );
      this.child = child.on('error', () => {}).once('exit', ended);
      child.on('message', (message) => {
        failure ??= failureSchema.safeParse(message).data?.failure;
        if (!readySchema.safeParse(message).success) return;
        child
          .off('exit', ended)
          .once('exit', (code, signal) => this.restart(`The ${this.name} ended with ${signal ?? `code ${code}`}`, 50));
        resolve();
      });
    });
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.restartTimer);
    const { child } = this;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    const deadline = setTimeout(() => child.kill('SIGKILL'), STOP_DEADLINE_MS);
    child.kill('SIGTERM');
    await once(child, 'exit');
    clearTimeout(deadline);
  }

  private restart(reason: string, delayMs: number): void {
    if (this.stopped) return;
    console.error(`${reason}; restarting it.`);
    this.restartTimer = setTimeout(() => {
      this.start().catch((error: Error) =>
        this.restart(error.message, Math.min(delayMs * 3, LONGEST_RESTART_DELAY_MS)),
      );
    }, delayMs);
  }
}
