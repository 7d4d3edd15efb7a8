import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { log, setLogLevel } from '@/lib/log';
import { describeError } from '@/lib/loggable';

const KEY = `um_live_${'a1'.repeat(24)}`;

function thrownBy(work) {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test.each([
  ['a parser', thrownBy(() => JSON.parse('24 Sussex Drive'))],
  ['a pattern', thrownBy(() => new RegExp('24 Sussex Drive'.concat('(')))],
  ['a lookup', thrownBy(() => Object.create(null).streets['24 Sussex Drive'])],
  ['a false frame', new TypeError('no\n    at 24 Sussex Drive')],
  ['a quotation', new Error('No town in "24 "Sussex" Drive"')],
  ['a URL', new Error(`Failed to proxy http://localhost/geocode/search?q=24+Sussex&key=${KEY}`)],
  ['a key', new Error(`Refused ${KEY}`)],
  ['a mailbox', new Error('550 <sussex@example.org> is unknown')],
  ['a wrapped query', new Error('Failed query: select $1\nparams: 24 Sussex', { cause: new Error('timed out') })],
  ['a string', '24 Sussex Drive'],
])('what was sent does not reach the log through %s', (_, error) => {
  expect(JSON.stringify(describeError(error))).not.toMatch(/sussex|um_live/i);
});

test('an error keeps its type and its frames, and a system error its message', () => {
  expect(describeError(new RangeError('x'))).toMatchObject({
    type: 'RangeError',
    stack: expect.arrayContaining([expect.stringContaining('log.test.ts')]),
  });
  expect(describeError(thrownBy(() => readFileSync('/no/such/file')))).toMatchObject({
    code: 'ENOENT',
    message: expect.stringContaining('/no/such/file'),
  });
});

test('a line that repeats is written ten times a second, and the next says how many were skipped', () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  vi.useFakeTimers({ now: 0 });
  setLogLevel('warn');
  log('info', 'below the level');
  for (let i = 0; i < 25; i++) log('error', 'again', { text: 'two\nlines' });
  vi.advanceTimersByTime(1_000);
  log('error', 'again');
  const lines = write.mock.calls.map(([line]) => line);
  expect(lines.map((line) => JSON.parse(line).skipped)).toEqual([...Array(10).fill(undefined), 15]);
  expect(lines.join('').match(/\n/g)).toHaveLength(11);
});
