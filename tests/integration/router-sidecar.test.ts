import { availableParallelism } from 'node:os';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readLiveData } from '@/lib/db/live-data';
import { routingFolders } from '@/lib/routing/graph-files';
import { Pool } from '@/lib/routing/sidecar/pool';
import { TestDeployment } from '../support/deployment';
import { seededRandom, until } from '../support/machine';
import { processTree, stillRunning } from '../support/processes';
import { oneStreet, REGINA, saved, sketchAt } from '../support/towns';

const BLOCKS = 100;
const grid = sketchAt([-106.7, 52.1]);
for (let line = 0; line <= BLOCKS; line++) {
  const steps = Array.from({ length: BLOCKS + 1 }, (_, step) => step * 100);
  grid.way(
    steps.map((along) => [along, line * 100]),
    { highway: 'residential' },
  );
  grid.way(
    steps.map((along) => [line * 100, along]),
    { highway: 'residential' },
  );
}
const random = seededRandom(4);
const anywhere = (count) => Array.from({ length: count }, () => grid.point([random() * 10_000, random() * 10_000]));
const LARGE = { origins: anywhere(50), destinations: anywhere(50) };
const SHORT = { from: grid.point([0, 0]), to: grid.point([300, 0]) };

let app;
const engines = () => processTree(app.server.child.pid).filter(({ title }) => title === 'unmap valhalla');

beforeAll(async () => {
  app = await TestDeployment.create();
  await app.unmap('import', saved(grid, 'grid'));
  await app.start();
});
afterAll(() => app.stop());

test('large matrices use every core, fill a bounded queue, and hold up neither routes nor geocoding', async () => {
  const cores = availableParallelism();
  let finished = 0;
  const matrices = Array.from({ length: cores * 16 + 10 }, async () => {
    const { status, headers } = await app.request('/matrix', { body: LARGE });
    if (status === 200) finished++;
    return `${status} ${headers.get('retry-after')}`;
  });
  await until(() => engines().length === cores + 1, 'an engine for each core, beside the one for short routes');
  await app.post('/route', SHORT);
  await app.search('Saskatoon');
  // They were answered while most of the matrices that came first were still waiting.
  expect(finished).toBeLessThan(cores * 8);
  expect(new Set(await Promise.all(matrices))).toEqual(new Set(['200 null', '503 1']));
});

test('a request survives the death of its engine', async () => {
  const expected = await app.post('/matrix', LARGE);
  const answer = app.post('/matrix', LARGE);
  for (const { pid } of engines()) process.kill(pid, 'SIGKILL');
  expect(await answer).toEqual(expected);
});

test('a graph is swapped under load without failing a request, and the old engines end', async () => {
  const before = engines();
  const regina = oneStreet(REGINA, 'Wascana Street');
  const importing = app.launch(['import', saved(regina, 'regina')]);
  const statuses = new Set();
  const load = async (path, body) => {
    while (!importing.ended) statuses.add((await app.request(path, { body })).status);
  };
  await Promise.all([load('/route', SHORT), load('/route', SHORT), load('/matrix', LARGE)]);
  expect([importing.code, ...statuses]).toEqual([0, 200]);
  expect(
    (await app.post('/route', { from: regina.point([0, 0]), to: regina.point([900, 0]) })).distanceMeters,
  ).toBeCloseTo(900, -1);
  expect(stillRunning(before)).toEqual([]);
});

test('a search past its deadline is ended, and input that crashes Valhalla fails alone', async () => {
  const { deploymentId, graph } = await app.withStore(({ db }) => readLiveData(db));
  const poolWith = (deadlineMs) => {
    const pool = new Pool({ size: 1, queueLength: 4, deadlineMs, isBackground: false });
    pool.moveTo(routingFolders(app.env.UNMAP_DATA_DIR, deploymentId).graph(graph.id));
    return pool;
  };
  const status = { action: 'status', body: '{}' };
  const hasty = poolWith(1);
  expect(await hasty.run(status)).toMatchObject({ status: 504, body: expect.stringContaining('limit of 0.001 s') });

  const patient = poolWith(60_000);
  const nested = { action: 'route', body: `{"locations":${'['.repeat(400_000)}${']'.repeat(400_000)}}` };
  expect((await Promise.all([patient.run(nested), patient.run(status)])).map((answer) => answer.status)).toEqual([
    500, 200,
  ]);
  patient.moveTo(undefined);
});
