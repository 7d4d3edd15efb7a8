import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connect as connectDatabase } from '@/lib/db/connection';
import { privateSocket } from '@/lib/db/data-folder';
import { isDatabaseOutage } from '@/lib/db/outage';
import { SLOTS } from '@/lib/runtime/admission';
import { Visitor } from '../support/dashboard';
import { postgresServer, TestDeployment } from '../support/deployment';
import {
  logOf,
  metricsOf,
  outcomes,
  ROUTE,
  SEARCH,
  savedCalls,
  steadyLoad,
  TRY_AGAIN,
  withoutCheckout,
} from '../support/load';
import { freePort, until } from '../support/machine';
import { startPostgres } from '../support/postgres';
import { processTree, stillRunning } from '../support/processes';

const pidOf = (app, title) => processTree(app.server.child.pid).find((found) => found.title === title).pid;
const successes = (replies) => replies.filter(({ status }) => status === 200).length;

/** What callers met from before a fault until the service had recovered by itself. */
async function duringFault(app, fault, options) {
  const load = steadyLoad(app, [SEARCH, ROUTE], options);
  try {
    await load.served();
    await fault(load);
    await load.served();
  } finally {
    await load.stop();
  }
  return load.replies;
}

/** A call that was admitted and then failed is counted too. */
function expectCounted(app, before, replies) {
  return expect.poll(() => savedCalls(app), { timeout: 20_000 }).toBeGreaterThanOrEqual(before + successes(replies));
}

async function kill(app, title) {
  const pid = pidOf(app, title);
  process.kill(pid, 'SIGKILL');
  await until(() => stillRunning([{ pid }]).length === 0, `${title} to end`);
}

async function whileFrozen(pid, work) {
  process.kill(pid, 'SIGSTOP');
  return work().finally(() => process.kill(pid, 'SIGCONT'));
}

describe('under steady load, on the embedded database', () => {
  let app;
  beforeAll(async () => {
    app = await TestDeployment.create('embedded', { UNMAP_WORKERS: '1', UNMAP_METRICS_PORT: String(await freePort()) });
    await app.start();
  });
  afterAll(() => app.stop());

  test('a killed router costs routes a 503 until it is back, and searches nothing', async () => {
    const replies = await duringFault(app, () => kill(app, 'unmap router'));
    expect(outcomes(replies.filter(({ path }) => path === ROUTE))).toEqual(['200', TRY_AGAIN]);
    expect(outcomes(replies.filter(({ path }) => path === SEARCH))).toEqual(['200']);
    expect((await metricsOf(app))['unmap_restarts_total{process="router"}']).toBe(1);
    expect(logOf(app.server).find(({ msg }) => /router is down/.test(msg)).process).toBe('unmap supervisor');
  });

  test('a killed Valhalla engine costs nothing', async () => {
    expect(outcomes(await duringFault(app, () => kill(app, 'unmap valhalla')))).toEqual(['200']);
  });

  test('a killed database costs a 503 that the log explains, and no key or count', async () => {
    const before = await savedCalls(app);
    let key;
    const replies = await duringFault(app, async () => {
      key = await app.unmap('key', 'create');
      await kill(app, 'unmap database');
    });
    expect(outcomes(replies)).toEqual(['200', TRY_AGAIN]);
    await expectCounted(app, before, replies);
    expect((await app.request(SEARCH, { key })).status).toBe(200);
    const refused = replies.filter(({ status }) => status === 503).map(({ body }) => body.request_id);
    const line = logOf(app.server).find(({ msg }) => msg === 'the database is unavailable');
    expect(refused).toContain(line.request_id);
    expect(line).toMatchObject({ level: 'error', process: 'unmap worker', error: { code: expect.any(String) } });
    expect(withoutCheckout(app.server.stderr)).not.toMatch(/Main|um_live_/i);
  });

  test('when the only worker is killed, the port stays open and says to try again', async () => {
    const replies = await duringFault(app, () => kill(app, 'unmap worker'));
    expect(outcomes(replies.filter(({ status }) => status > 0))).toEqual(['200', TRY_AGAIN]);
    // The worker's counts outlive it.
    expect((await metricsOf(app))['unmap_requests_total{route="/route",status="503"}']).toBeGreaterThan(0);
  });

  test('a caller who connects just as a worker dies is not left waiting', async () => {
    const pid = pidOf(app, 'unmap worker');
    process.kill(pid, 'SIGSTOP');
    const socket = connect(app.env.PORT, '127.0.0.1').on('error', () => {});
    socket.resume().write('GET /health HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n');
    await once(socket, 'connect');
    // By the time that it answers, the supervisor has handed the connection to the worker.
    await metricsOf(app);
    process.kill(pid, 'SIGKILL');
    await expect.poll(() => socket.closed, { timeout: 20_000 }).toBe(true);
    await duringFault(app, () => {});
  });

  test('past its limit a route sheds requests, while the others answer', async () => {
    const excess = 100;
    const answered = [];
    let asked;
    await whileFrozen(pidOf(app, 'unmap database'), async () => {
      asked = Array.from({ length: SLOTS + excess }, async () => answered.push(await app.request(SEARCH)));
      await until(() => answered.length >= excess, 'the excess to be refused');
      await until(async () => (await metricsOf(app))['unmap_requests_under_way{worker="0"}'] === SLOTS, 'a full route');
      expect(outcomes(answered)).toEqual([TRY_AGAIN]);
      expect(await metricsOf(app)).toMatchObject({ unmap_requests_shed_total: excess, 'unmap_up{part="database"}': 0 });
      expect((await app.request('/route', { key: null })).status).toBe(401);
    });
    await Promise.all(asked);
    expect(successes(answered)).toBe(SLOTS);
    expect(logOf(app.server).filter(({ reason }) => reason === 'the server is busy').length).toBeLessThan(excess);
  });

  test('callers who hang up, in mid-body or with requests in line, give their places back', async () => {
    const head = (path, more) => `${path} HTTP/1.1\r\nhost: localhost\r\nx-api-key: ${app.key}\r\n${more}\r\n`;
    const sockets = [
      `${head('POST /geocode/batch', 'content-length: 900000\r\n')}{"queries":`,
      `${head('POST /a2a', 'transfer-encoding: chunked\r\n')}1\r\n{\r\n`,
      head('GET /dashboard/sign-in', '').repeat(3),
    ].map((text) => {
      const socket = connect(app.env.PORT, '127.0.0.1');
      socket.write(text);
      return socket;
    });
    const underWay = async () => (await metricsOf(app))['unmap_requests_under_way{worker="0"}'];
    await expect.poll(underWay, { timeout: 20_000 }).toSatisfy((count) => count >= 2 && count <= 5);
    for (const socket of sockets) socket.destroy();
    await expect.poll(underWay, { timeout: 20_000 }).toBe(0);
  });

  test('callers who hang up before their requests have started take no place', async () => {
    const socket = connect(app.env.PORT, '127.0.0.1').on('error', () => {});
    socket.write('GET /dashboard/sign-in HTTP/1.1\r\nhost: localhost\r\n\r\n'.repeat(300), () => socket.destroy());
    const before = (await metricsOf(app))['unmap_requests_total{route="/health",status="200"}'] ?? 0;
    // This one is behind them in line, so the report that counts it knows of them too.
    await new Visitor(app).request('/health');
    const standing = async () => {
      const metrics = await metricsOf(app);
      return [
        metrics['unmap_requests_total{route="/health",status="200"}'],
        metrics['unmap_requests_under_way{worker="0"}'],
      ];
    };
    await expect.poll(standing, { timeout: 20_000 }).toEqual([before + 1, 0]);
  });

  test('a query to a silent database times out as an outage, and its connection recovers', async () => {
    const socketPath = privateSocket(app.env.UNMAP_DATA_DIR, 'database');
    const { $client: sql } = connectDatabase({ socketPath }, { query_timeout: 1, cancel_timeout: 0.2 });
    await sql`select 1`;
    const error = await whileFrozen(pidOf(app, 'unmap database'), () => sql`select 2`.catch((thrown) => thrown));
    expect([error.code, isDatabaseOutage(error)]).toEqual(['QUERY_TIMEOUT', true]);
    expect(await sql`select 3 as n`).toEqual([{ n: 3 }]);
    await sql.end();
  });
});

describe('stopping two workers under load', () => {
  let app;
  beforeAll(async () => {
    app = await TestDeployment.create('embedded', { UNMAP_WORKERS: '2' });
  });
  afterAll(() => app.stop());

  test.each([
    ['SIGTERM', 0],
    ['SIGKILL', null],
  ])('%s to the supervisor finishes a slow request, saves every count and leaves no process', async (signal, code) => {
    await app.start();
    const before = await savedCalls(app);
    const body = JSON.stringify({ queries: ['Iqaluit'] });
    const slow = connect(app.env.PORT, '127.0.0.1').setEncoding('utf8');
    slow.write(
      `POST /geocode/batch HTTP/1.1\r\nhost: localhost\r\nx-api-key: ${app.key}\r\ncontent-length: ${body.length}\r\n\r\n`,
    );
    const load = steadyLoad(app, [SEARCH]);
    await load.served();
    const processes = processTree(app.server.child.pid);
    app.server.child.kill(signal);
    await until(() => load.replies.some(({ error }) => error === 'ECONNREFUSED'), 'the port to close');
    slow.write(body);
    expect(String(await once(slow, 'data'))).toMatch(/^HTTP\/1.1 200.*Iqaluit/s);
    const replies = await load.stop();
    expect((await app.server.done).code).toBe(code);
    await until(() => stillRunning(processes).length === 0, 'every process to end');
    expect(outcomes(replies)).toEqual(['0', '200']);
    expect((await savedCalls(app)) - before).toBe(successes(replies) + 1);
  });
});

describe.skipIf(!postgresServer)('under steady load, on a database server', () => {
  let server;
  let app;
  beforeAll(async () => {
    server = await startPostgres();
    app = await TestDeployment.create('server', { UNMAP_WORKERS: '2' }, server.url);
    await app.start();
  });
  afterAll(async () => {
    await app.stop();
    await server.stop();
  });

  test('one of two workers is killed, and the other answers', async () => {
    const replies = await duringFault(app, async () => {
      await kill(app, 'unmap worker');
      await app.server.prints(/the worker is back/);
    });
    expect(outcomes(replies.filter(({ status }) => status > 0))).toEqual(['200']);
  });

  test('a crash gives 503 in every envelope, and the service returns with the server', async () => {
    const before = await savedCalls(app);
    const replies = await duringFault(app, async () => {
      await server.crash();
      await until(async () => (await app.request('/health')).status === 503, 'the health check to fail');
      const rpc = (method, params) => ({ body: { jsonrpc: '2.0', id: 1, method, params }, headers: { accept } });
      const accept = 'application/json, text/event-stream';
      const message = { messageId: 'm', role: 'ROLE_USER', parts: [{ text: '123 Main St, Sampleton' }] };
      const tool = { name: 'geocode_search', arguments: { query: '123 Main St, Sampleton' } };
      const agents = [
        await app.request('/a2a', rpc('SendMessage', { message })),
        await app.request('/mcp', rpc('tools/call', tool)),
      ];
      expect(outcomes(agents)).toEqual([TRY_AGAIN]);
      await server.restart();
    });
    expect(outcomes(replies)).toEqual(['200', TRY_AGAIN]);
    await expectCounted(app, before, replies);
    expect((await app.request('/health')).status).toBe(200);
  });
});
