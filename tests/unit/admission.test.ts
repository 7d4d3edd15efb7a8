import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, test } from 'vitest';
import { Admission, limitConnections, slotsFor } from '@/lib/runtime/admission';

test.each([
  ['no body', {}, 1024],
  ['a small body', { 'content-length': '300' }, 1024],
  ['a body of unknown length', { 'transfer-encoding': 'chunked' }, 128],
  ['a large body', { 'content-length': '1000000' }, 32],
])('requests with %s are admitted up to a bound, and again once one has left', (_, headers, most) => {
  const admission = new Admission();
  const enter = (route) => admission.enter(route, slotsFor(headers));
  expect(Array.from({ length: 2000 }, () => enter('/a')).filter(Boolean)).toHaveLength(most);
  expect(enter('/b')).toBe(true);
  admission.leave('/a', slotsFor(headers));
  expect([enter('/a'), enter('/a')]).toEqual([true, false]);
});

test('connections past the limit are closed, until one of the others has gone', async () => {
  const server = createServer();
  limitConnections(server, 2);
  server.on('connection', (socket) => socket.destroyed || socket.resume().write('hello'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const sockets = [];
  const isGreeted = () =>
    new Promise((resolve) => {
      const socket = connect(server.address().port, '127.0.0.1');
      sockets.push(socket.on('data', () => resolve(true)).on('close', () => resolve(false)));
    });
  expect([await isGreeted(), await isGreeted(), await isGreeted()]).toEqual([true, true, false]);
  sockets[0].destroy();
  await expect.poll(isGreeted).toBe(true);
  for (const socket of sockets) socket.destroy();
  server.close();
});
