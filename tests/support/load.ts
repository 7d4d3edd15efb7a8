import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { ROOT, until } from './machine';

export const SEARCH = '/geocode/search?q=123+Main+St,+Sampleton';
export const ROUTE = '/route?from=-85,54&to=-85,54.002';

/** Callers that ask for these paths again and again. A broken connection has the status 0. */
export function steadyLoad(app, paths, options) {
  const replies = [];
  let isOver = false;
  const callers = [...paths, ...paths].map(async (path) => {
    while (!isOver) {
      const askedAt = performance.now();
      const reply = await app.request(path, options).catch((error) => ({ status: 0, error: error.cause?.code }));
      replies.push({ ...reply, path, askedAt });
      await sleep(10);
    }
  });
  return {
    replies,
    /** Resolves once every path has answered a few requests that were made after this call. */
    served() {
      const since = performance.now();
      const count = (path) => replies.filter((r) => r.path === path && r.askedAt > since && r.status === 200).length;
      return until(() => paths.every((path) => count(path) >= 10), 'the service to answer');
    },
    async stop() {
      isOver = true;
      await Promise.all(callers);
      return replies;
    },
  };
}

/** The distinct ways in which requests ended. */
export function outcomes(replies) {
  const outcome = ({ status, body, headers }) =>
    status < 400 ? String(status) : `${status} ${body.code} retry-after: ${headers.get('retry-after')}`;
  return [...new Set(replies.map(outcome))].sort();
}

/** The answers that callers got, which a failed import must not change. */
export const answers = (replies) => new Set(replies.map(({ status, body }) => JSON.stringify([status, body])));

export const TRY_AGAIN = '503 service_unavailable retry-after: 1';

/** The lines of JSON among what a server has printed. */
export function logOf({ stderr }) {
  return (stderr.match(/^\{.*\n/gm) ?? []).map((line) => JSON.parse(line));
}

/** A stack names the checkout, whose folder may well be called main, like the street that we search for. */
export function withoutCheckout(log) {
  return log.replaceAll(pathToFileURL(ROOT).pathname, '').replaceAll(ROOT, '');
}

export async function metricsOf(app) {
  const text = await (await fetch(`http://127.0.0.1:${app.env.UNMAP_METRICS_PORT}/metrics`)).text();
  return Object.fromEntries(
    [...text.matchAll(/^(unmap\S.*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );
}

/** The calls that the database has on record. */
export function savedCalls(app) {
  return app.withStore(async ({ db }) => (await db.$client`select coalesce(sum(calls), 0)::int as n from usage`)[0].n);
}
