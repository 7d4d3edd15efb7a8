import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SCOPES } from '@/lib/accounts/limits';
import { secondsLeftInMinute } from '@/lib/accounts/periods';
import { hashKey } from '@/lib/accounts/tokens';
import { DATABASES, TestDeployment } from '../support/deployment';
import { until } from '../support/machine';

const a2a = (data) => ({
  jsonrpc: '2.0',
  id: 1,
  method: 'SendMessage',
  params: { message: { messageId: 'm', role: 'ROLE_USER', parts: [{ data }] } },
});
const mcp = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });
const accept = { accept: 'application/json, text/event-stream' };

describe.each(DATABASES)('keys, with two workers on the %s database', (database) => {
  let app;
  const sql = (work) => app.withStore(({ db }) => work(db.$client));
  const usageOf = async (key) => {
    const rows = await sql(
      (db) =>
        db`select service, sum(calls)::int as calls from usage join api_keys k on k.id = usage.key where k.hash = ${hashKey(key)} group by 1`,
    );
    return Object.fromEntries(rows.map(({ service, calls }) => [service, calls]));
  };

  beforeAll(async () => {
    app = await TestDeployment.create(database, { UNMAP_WORKERS: '2' });
    await app.start();
  });
  afterAll(() => app.stop());

  test('a key is stored only as its hash', async () => {
    const stored = JSON.stringify(await sql((db) => db`select * from api_keys`));
    expect(stored).toContain(hashKey(app.key));
    expect(stored).not.toContain(app.key.slice(8, 20));
  });

  test('every authenticated request is one call, billed to its service, and a clean stop loses none', async () => {
    const key = await app.unmap('key', 'create', '--plan', 'pro');
    await Promise.all(
      Array.from({ length: 300 }, () => app.request('/geocode/search', { key, params: { q: 'Hull' } })),
    );
    await app.request('/a2a', { key, body: a2a({ skill: 'route', from: [-85, 54], to: [-85, 54.002] }) });
    await app.request('/mcp', { key, headers: accept, body: mcp('tools/call', { name: 'list_layers' }) });
    await app.request('/mcp', { key, headers: accept, body: mcp('tools/list') });
    await app.request('/a2a', { key, body: a2a({ skill: 'teleport' }) });
    await app.request('/geocode/search', { key });
    await app.stop();
    expect(await usageOf(key)).toEqual({ geocode: 300, route: 1, data: 1, other: 3 });
    await app.start();
  });

  test('the dev plan stops at about 1,000 calls a minute across workers, in every envelope', async () => {
    const key = await app.unmap('key', 'create');
    if (secondsLeftInMinute(Date.now()) < 25) await sleep(secondsLeftInMinute(Date.now()) * 1000);
    const first = await app.request('/layers', { key });
    expect(first.headers.get('ratelimit')).toMatch(/^"minute";r=999;t=\d+/);
    expect(first.headers.get('ratelimit-policy')).toMatch(/^"minute";q=1000;w=60/);

    let allowed = 1;
    const callUntilRefused = async () => {
      for (let i = 0; i < 1_200 && (await app.request('/layers/parks', { key })).status === 200; i++) allowed++;
    };
    await Promise.all(Array.from({ length: 6 }, callUntilRefused));
    expect(allowed).toBeGreaterThanOrEqual(1_000);
    expect(allowed).toBeLessThanOrEqual(1_100);
    await until(async () => (await usageOf(key)).data === allowed, 'the counts to be saved');
    await sleep(600);
    for (const [path, body] of [['/layers'], ['/a2a', a2a({ skill: 'list_layers' })], ['/mcp', mcp('tools/list')]]) {
      const { status, headers, body: refusal } = await app.request(path, { key, body, headers: accept });
      expect([status, refusal.code, Number(headers.get('retry-after')) > 0]).toEqual([429, 'rate_limited', true]);
    }
  });

  test('the monthly allowance is enforced', async () => {
    const key = await app.unmap('key', 'create');
    await sql(
      (db) =>
        db`insert into usage select id, (now() at time zone 'utc')::date, 'geocode', 99999 from api_keys where hash = ${hashKey(key)}`,
    );
    expect((await app.request('/layers', { key })).status).toBe(200);
    await until(async () => (await usageOf(key)).data === 1, 'the count to be saved');
    await sleep(600);
    expect(await app.request('/layers', { key })).toMatchObject({ status: 429, body: { code: 'quota_exceeded' } });
  });

  test('the list keeps its first columns, and adds the ending, last day and scopes', async () => {
    const key = await app.unmap(
      'key',
      'create',
      '--name',
      'listed',
      '--expires',
      '2999-12-31',
      '--scopes',
      SCOPES.slice(0, 2).join(),
    );
    const rows = (await app.unmap('key', 'list')).split('\n').map((line) => line.split(/ {2,}/));
    expect(rows[0].join()).toBe('ID,KIND,PLAN,CREATED,STATE,CALLS THIS MONTH,NAME,ACCOUNT,ENDING,EXPIRES,SCOPES');
    expect(rows.at(-1).slice(6)).toEqual(['listed', '-', key.slice(-4), '2999-12-31', SCOPES.slice(0, 2).join()]);
  });

  test('an empty --expires is refused', async () => {
    expect(await app.launch(['key', 'create', '--expires', '']).done).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('--expires needs a day'),
    });
  });

  test('a revoked key stops working', async () => {
    const key = await app.unmap('key', 'create', '--test', '--name', 'leaked');
    expect((await app.request('/layers', { key })).status).toBe(200);
    await app.unmap('key', 'revoke', /^(key_\w+) +test .* leaked /m.exec(await app.unmap('key', 'list'))[1]);
    await sleep(600);
    expect((await app.request('/layers', { key })).status).toBe(401);
    expect(app.server.stdout + app.server.stderr).not.toContain(key);
  });
});
