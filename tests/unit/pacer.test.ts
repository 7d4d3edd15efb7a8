import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createFrontServer } from '@/lib/runtime/front-server';
import { LONG_LINE, LONGEST_WAIT_MS, Pacer } from '@/lib/runtime/pacer';
import { readSettings } from '@/lib/runtime/settings';
import { freePort, until } from '../support/machine';

/** Whether each of these requests is refused, in the order in which they are started. */
async function refusals(count, age, most = Infinity) {
  const pacer = new Pacer(most);
  const since = performance.now() - age;
  const started = [];
  pacer.connected();
  for (let at = 0; at < count; at++) pacer.pace(since, (isOverdue) => started.push([at, isOverdue]));
  await until(() => started.length === count, 'the line to empty');
  return started;
}

test('a request starts at once unless connections are arriving', () => {
  const start = vi.fn();
  new Pacer(1).pace(performance.now(), start);
  expect(start.mock.calls).toEqual([[false]]);
});

test('overdue requests are refused until the line is short', async () => {
  const count = LONG_LINE + 20;
  expect(await refusals(count, LONGEST_WAIT_MS + 1)).toEqual(Array.from({ length: count }, (_, at) => [at, at < 20]));
});

test('a full line refuses at once', async () => {
  expect(String(await refusals(3, 0, 2))).toBe('2,true,0,false,1,false');
});

// The callers share the server's event loop, so these counts do not depend on the machine's speed.
test('busy connections do not each get an answer for every new one that is let in', async () => {
  const [busy, newcomers] = [200, 100];
  // A request with no key never reaches the database.
  vi.stubEnv('DATABASE_URL', `postgres://127.0.0.1:${await freePort()}/none`);
  const server = createFrontServer(readSettings({}), { dev: false });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const sockets = [];
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
    vi.unstubAllEnvs();
  });
  const ask = (socket) => socket.write('GET /route HTTP/1.1\r\nhost: localhost\r\n\r\n');
  const open = (length) =>
    Promise.all(
      Array.from({ length }, () => {
        const socket = connect(server.address().port, '127.0.0.1').setEncoding('utf8');
        sockets.push(socket);
        ask(socket);
        return once(socket, 'data');
      }),
    );

  expect(String(await open(busy))).toMatch(/^HTTP\/1.1 401/);
  let answers = 0;
  for (const socket of sockets) ask(socket.on('data', () => ++answers && ask(socket)));
  await open(newcomers);
  expect(answers).toBeGreaterThan(0);
  expect(answers).toBeLessThan(5 * (busy + newcomers));
});
