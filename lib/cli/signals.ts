import { progress } from './terminal';

const EXIT_CODES = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;

let onSignal = (signal: keyof typeof EXIT_CODES): void => {
  progress.finish('✗');
  console.error(`Interrupted by ${signal}. Data goes into service whole or not at all, so nothing is half-imported.`);
  process.exit(EXIT_CODES[signal]);
};

/** From now on a signal ends the command at once, and says so. */
export function exitOnSignal(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => onSignal(signal));
  // npm passes SIGTERM only to the shell that it ran us in, which dies without passing it on.
  const parent = process.ppid;
  if (process.env.npm_lifecycle_event) setInterval(() => process.ppid !== parent && onSignal('SIGTERM'), 200).unref();
}

/** Resolves on the next signal, in place of exiting. Later ones are ignored: npm passes Ctrl-C on a second time. */
export function nextSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    onSignal = resolve;
  });
}
