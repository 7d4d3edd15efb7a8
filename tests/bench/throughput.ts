import { availableParallelism } from 'node:os';
import { FORMS } from './forms';
import { connection, printTable } from './harness';
import { draw } from './records';

const CONNECTIONS = 16;
const BATCH = 100;

/** Requests a second, with every connection busy. */
async function rateOf(app, requests) {
  const headers = { authorization: `Bearer ${app.key}` };
  const queue = requests.values();
  const start = performance.now();
  await Promise.all(
    Array.from({ length: CONNECTIONS }, async () => {
      const send = connection({ host: '127.0.0.1', port: app.env.PORT });
      for (const request of queue) {
        const { status, text } = await send({ ...request, headers });
        if (status !== 200) throw new Error(`${request.path}: ${status} ${text}`);
      }
    }),
  );
  return (requests.length * 1000) / (performance.now() - start);
}

/** Addresses a second as workers are added. The client and the database share the same cores. */
export async function throughput(app, records, { random, count }) {
  const queries = (length) => draw([...records.named, ...records.unnamed], length, random).map(FORMS.clean);
  const searches = () => queries(count).map((q) => ({ path: `/geocode/search?${new URLSearchParams({ q })}` }));
  const batches = () =>
    Array.from({ length: count / BATCH }, () => ({ path: '/geocode/batch', body: { queries: queries(BATCH) } }));
  // The database has no part in these.
  const styles = Array(count / 4).fill({ path: '/styles/base.json' });
  const rows = [];
  for (let workers = 1; workers <= availableParallelism(); workers *= 2) {
    await app.stop();
    app.env.UNMAP_WORKERS = String(workers);
    await app.start();
    // Each worker must be warmed up.
    for (let round = 0; round < workers; round++) await rateOf(app, searches());
    const rates = [await rateOf(app, searches()), (await rateOf(app, batches())) * BATCH, await rateOf(app, styles)];
    rows.push([workers, ...rates.map((rate) => rate.toFixed(0))]);
  }
  await app.stop();
  delete app.env.UNMAP_WORKERS;
  await app.start();
  printTable(['Workers', 'Searches a second', 'Addresses a second, in batches', 'Styles a second'], rows);
}
