import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { AccountSettings } from '@/lib/accounts/settings';
import { OperatorError } from '@/lib/errors';
import { LOG_LEVELS, type LogLevel } from '@/lib/log';
import { isLoopbackHost } from '@/lib/loopback';
import { isExposedByNext } from './plain-next';

export interface Settings extends AccountSettings {
  port: number;
  host: string;
  dataDir: string;
  databaseUrl: string | undefined;
  /** A streaming replica of it, for searches. */
  databaseReadUrl: string | undefined;
  routerUrl: string | undefined;
  /** Origins, without a trailing slash. */
  siteUrl: string;
  apiUrl: string;
  /** How many proxies stand in front. With none, no forwarded header is believed. */
  trustedProxies: number;
  osmMirror: string;
  /** A PMTiles file or URL. */
  basemap: string | undefined;
  workers: number;
  logLevel: LogLevel;
  /** Where Prometheus metrics are served, if they are. */
  metrics: { host: string; port: number } | undefined;
  /** Only this machine can reach the server, and only this machine is told of it. */
  isLoopback: boolean;
}

function wholeNumber(lowest: number, highest: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${lowest} to ${highest}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(lowest, error).max(highest, error));
}

const webAddress = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL', abort: true })
  .transform((url) => url.replace(/\/+$/, ''));
const origin = webAddress
  .refine(
    (url) => new URL(url).href === `${new URL(url).origin}/`,
    'must be an origin, such as https://maps.example.ca, with no path',
  )
  .transform((url) => new URL(url).origin);

const host = z
  .string()
  .regex(/^[\w.:-]+$/, 'must be an IP address or a host name')
  .default('127.0.0.1');
const postgresUrl = z.string().regex(/^postgres(?:ql)?:\/\//, 'must start with postgres:// or postgresql://');

const environmentSchema = z.object({
  PORT: wholeNumber(1, 65_535).default(3000),
  HOST: host,
  UNMAP_DATA_DIR: z.string().default('.unmap'),
  DATABASE_URL: postgresUrl.optional(),
  DATABASE_READ_URL: postgresUrl.optional(),
  UNMAP_ROUTER_URL: webAddress.optional(),
  UNMAP_SITE_URL: origin.optional(),
  UNMAP_API_URL: origin.optional(),
  UNMAP_TRUSTED_PROXIES: wholeNumber(0, 9).default(0),
  UNMAP_OSM_MIRROR: webAddress.default('https://download.geofabrik.de'),
  UNMAP_BASEMAP: z
    .string()
    .transform((location) => (/^https?:/i.test(location) ? location : resolve(location)))
    .optional(),
  UNMAP_WORKERS: wholeNumber(1, 256).optional(),
  UNMAP_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).default('info'),
  UNMAP_METRICS_PORT: wholeNumber(1, 65_535).optional(),
  UNMAP_METRICS_HOST: host,
  UNMAP_SIGN_UP: z.enum(['open', 'invite'], 'must be open or invite').optional(),
  UNMAP_SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be an smtp or smtps URL' }).optional(),
  UNMAP_MAIL_FROM: z
    .string()
    .regex(/^[^\r\n]+@[^\r\n]+$/, 'must be an email address')
    .optional(),
  UNMAP_DEMO_CALLS: wholeNumber(0, 1_000_000_000).default(0),
});

export function readSettings(environment: Record<string, string | undefined> = process.env): Settings {
  const parsed = environmentSchema.safeParse(
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  if (!parsed.success) {
    throw new OperatorError(parsed.error.issues.map(({ path, message }) => `${path.join('.')} ${message}.`).join('\n'));
  }
  const env = parsed.data;
  if (!isLoopbackHost(env.HOST) && !env.UNMAP_SITE_URL) {
    throw new OperatorError(
      `HOST is ${env.HOST}, which others can reach, so UNMAP_SITE_URL must say what address they use.`,
    );
  }
  if (env.UNMAP_SMTP_URL && !env.UNMAP_MAIL_FROM) {
    throw new OperatorError('UNMAP_SMTP_URL is set, so UNMAP_MAIL_FROM must say what address mail comes from.');
  }
  if (env.DATABASE_READ_URL && !env.DATABASE_URL)
    throw new OperatorError('DATABASE_READ_URL is a replica, so DATABASE_URL must name its primary.');
  if (env.UNMAP_METRICS_PORT === env.PORT)
    throw new OperatorError('UNMAP_METRICS_PORT must differ from PORT, since the metrics are not public.');
  const siteUrl = env.UNMAP_SITE_URL ?? `http://localhost:${env.PORT}`;
  const apiUrl = env.UNMAP_API_URL ?? siteUrl;
  const isLocalSite = isLoopbackHost(new URL(siteUrl).hostname) && !isExposedByNext(environment);
  return {
    port: env.PORT,
    host: env.HOST,
    dataDir: resolve(env.UNMAP_DATA_DIR),
    databaseUrl: env.DATABASE_URL,
    databaseReadUrl: env.DATABASE_READ_URL,
    routerUrl: env.UNMAP_ROUTER_URL,
    siteUrl,
    apiUrl,
    trustedProxies: env.UNMAP_TRUSTED_PROXIES,
    osmMirror: env.UNMAP_OSM_MIRROR,
    basemap: env.UNMAP_BASEMAP,
    // The database and the router need the other half of the cores.
    workers: env.UNMAP_WORKERS ?? Math.min(8, Math.max(1, Math.floor(availableParallelism() / 2))),
    logLevel: env.UNMAP_LOG_LEVEL,
    metrics: env.UNMAP_METRICS_PORT ? { host: env.UNMAP_METRICS_HOST, port: env.UNMAP_METRICS_PORT } : undefined,
    isSignUpOpen: env.UNMAP_SIGN_UP ? env.UNMAP_SIGN_UP === 'open' : isLocalSite,
    mail:
      env.UNMAP_SMTP_URL && env.UNMAP_MAIL_FROM ? { url: env.UNMAP_SMTP_URL, from: env.UNMAP_MAIL_FROM } : undefined,
    demoCalls: env.UNMAP_DEMO_CALLS,
    isLoopback: isLocalSite && [env.HOST, new URL(apiUrl).hostname].every(isLoopbackHost),
  };
}
