import { createRequire } from 'node:module';
import type pino from 'pino';
import { getOrCreate } from './collections';
import { describeError } from './loggable';
import { packageFile } from './package-files';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

/** Nothing that a caller sent belongs here. `error` may hold it, and is cut down to what does not. */
interface Fields {
  error?: unknown;
  [name: string]: unknown;
}

/** An outage fails every request alike, and must not fill the disk as well. */
const LINES_A_SECOND = 10;

const repeats = new Map<string, { second: number; lines: number; skipped: number }>();
let threshold: LogLevel = 'info';
let logger: pino.Logger | undefined;

function createLogger(): pino.Logger {
  // Loaded at the first line, which most commands never write, and in a way that Next's bundler leaves alone.
  const create: typeof pino = createRequire(packageFile('package.json'))('pino');
  // A log that cannot be written, on a full disk or a closed pipe, must not stop the service.
  process.stderr.on('error', () => {});
  return create(
    {
      level: 'debug',
      base: { process: process.title, pid: process.pid },
      timestamp: create.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { error: describeError },
    },
    process.stderr,
  );
}

export function setLogLevel(level: LogLevel): void {
  threshold = level;
}

export function isLogged(level: LogLevel): boolean {
  return LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(threshold);
}

/** Writes one line of JSON to standard error. `message` is fixed text, since repeats are counted by it. */
export function log(level: Exclude<LogLevel, 'silent'>, message: string, fields: Fields = {}): void {
  if (!isLogged(level)) return;
  const second = Math.floor(Date.now() / 1000);
  const repeat = getOrCreate(repeats, message, () => ({ second, lines: 0, skipped: 0 }));
  if (repeat.second !== second) Object.assign(repeat, { second, lines: 0 });
  if (++repeat.lines > LINES_A_SECOND && threshold !== 'debug') return void repeat.skipped++;
  logger ??= createLogger();
  logger[level]({ ...fields, skipped: repeat.skipped || undefined }, message);
  repeat.skipped = 0;
}
