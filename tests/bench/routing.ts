import { distance } from '@/lib/geo/point';
import { costingRequest, locationOf } from '@/lib/routing/costing';
import { startStockValhalla } from '../support/valhalla';
import { connection, printTable } from './harness';
import { draw } from './records';
import { cityTrips } from './speed';

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Sends each pair of requests in turn, so that both sides meet the same inputs and the same machine. */
async function race(sides, inputs) {
  const times = sides.map(() => []);
  for (const [at, input] of inputs.entries()) {
    for (const index of at % 2 ? sides.keys() : [...sides.keys()].reverse()) {
      const start = performance.now();
      await sides[index](input);
      if (at >= inputs.length / 4) times[index].push(performance.now() - start);
    }
  }
  return times;
}

/** REST against Valhalla itself, on its default settings and the same graph. */
export async function routing(app, records, { random, count }) {
  const stock = connection({ host: '127.0.0.1', port: await startStockValhalla(app) });
  const server = connection({ host: '127.0.0.1', port: app.env.PORT });
  const ours = (path, body) => server({ path, body, headers: { authorization: `Bearer ${app.key}` } });
  const locations = (points) => points.map(locationOf);
  const ms = (value) => value.toFixed(2);

  const sameCall = (stops) => ({
    locations: locations(stops),
    ...costingRequest({ mode: 'auto' }),
    directions_type: 'maneuvers',
  });
  const routes = await race(
    [([from, to]) => ours('/route', { from, to }), (stops) => stock({ path: '/route', body: sameCall(stops) })],
    cityTrips(records, count, random),
  );
  const added = median(routes[0].map((time, at) => time - routes[1][at]));

  const cities = draw(records.named, 16, random).map(({ point }) => {
    const near = draw(
      records.all.filter((record) => distance(record.point, point) < 10_000),
      100,
      random,
    ).map((record) => record.point);
    return [near.slice(0, 50), near.slice(50)];
  });
  const mustSucceed = async (sent) => {
    const { status, text } = await sent;
    if (status !== 200) throw new Error(text);
  };
  const stockMatrix = ([origins, destinations]) =>
    stock({
      path: '/sources_to_targets',
      body: { sources: locations(origins), targets: locations(destinations), costing: 'auto', verbose: false },
    });
  // Valhalla refuses a matrix with one unreachable point, and a refusal is no time to compare with.
  const comparable = [];
  for (const city of cities)
    if (city[1].length === 50 && (await stockMatrix(city)).status === 200) comparable.push(city);
  const matrices = await race(
    [([origins, destinations]) => mustSucceed(ours('/matrix', { origins, destinations })), stockMatrix],
    comparable,
  );
  const [orders] = await race([([stops]) => ours('/optimized-route', { stops })], comparable);

  console.log('\nMedian ms:');
  printTable(
    ['Request', 'REST', 'Valhalla, default settings', 'Difference'],
    [
      ['route in a city', ms(median(routes[0])), ms(median(routes[1])), `${ms(added)} ms more`],
      ...(comparable.length === 0
        ? []
        : [
            [
              '50 by 50 matrix in a city',
              ms(median(matrices[0])),
              ms(median(matrices[1])),
              `${(median(matrices[1]) / median(matrices[0])).toFixed(1)} times faster`,
            ],
            ['ordering 50 stops', ms(median(orders)), '', ''],
          ]),
    ],
  );
}
