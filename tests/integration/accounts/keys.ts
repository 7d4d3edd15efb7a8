import { describe, expect, test } from 'vitest';
import { DAY_MS, dayOf } from '@/lib/accounts/periods';
import { keysReread, sql, Visitor } from '../../support/dashboard';

export function keysSuite(context) {
  const status = async (key, path = '/layers', headers = {}) =>
    (await context.app.request(path, { key, headers })).status;
  const rpc = (path, key, method, params) =>
    context.app.request(path, {
      key,
      headers: { accept: 'application/json, text/event-stream' },
      body: { jsonrpc: '2.0', id: 1, method, params },
    });

  describe('keys', () => {
    test('a scoped key is refused other services in every envelope, until its scopes are changed', async () => {
      const person = await Visitor.signedUp(context.app);
      const { key, id } = await person.createKey({ kind: 'test', scopes: ['geocode'] });
      expect([key.slice(0, 8), await status(key, '/geocode/search?q=Hull')]).toEqual(['um_test_', 200]);
      const message = { messageId: 'm', role: 'ROLE_USER', parts: [{ data: { skill: 'list_layers' } }] };
      for (const reply of [
        await context.app.request('/tiles/0/0/0', { key }),
        await rpc('/a2a', key, 'SendMessage', { message }),
        await rpc('/mcp', key, 'tools/call', { name: 'list_layers' }),
      ])
        expect(reply).toMatchObject({
          status: 403,
          body: { code: 'forbidden', error: expect.stringMatching(/scopes are geocode/) },
        });
      await person.ok('/keys/change', { id, name: 'app', scopes: ['data'] });
      await keysReread();
      expect([await status(key), await status(key, '/geocode/search?q=Hull')]).toEqual([200, 403]);
    });

    test('a key with origins works only from them, and other pages cannot spend its allowance', async () => {
      const person = await Visitor.signedUp(context.app);
      const { key } = await person.createKey({
        origins: ['Shop.example.org/', 'https://*.example.com', 'localhost:5173'],
      });
      const allowed = ['https://shop.example.org', 'https://a.b.example.com', 'http://localhost:5173'];
      const refused = [
        'http://shop.example.org',
        'https://shop.example.org:8443',
        'https://example.com',
        'https://notexample.com',
        'https://a.example.com.example.net',
        'null',
      ];
      for (const origin of allowed) expect(await status(key, '/layers', { origin }), origin).toBe(200);
      for (const origin of refused) expect(await status(key, '/layers', { origin }), origin).toBe(403);
      expect([await status(key), await status(key, '/layers', { referer: 'https://shop.example.org/map' })]).toEqual([
        403, 200,
      ]);
      await keysReread();
      expect((await person.request('/site-api/usage')).body.calls).toBe(4);
    });

    test.each([
      [{ scopes: [] }, 'bad_scopes'],
      [{ scopes: ['geocode', 'teleport'] }, 'bad_scopes'],
      [{ origins: ['https://example.org/page'] }, 'bad_origin'],
      [{ origins: ['*'] }, 'bad_origin'],
      [{ origins: ['https://*.ca'] }, 'bad_origin'],
      [{ origins: Array(21).fill('example.org') }, 'too_many_origins'],
      [{ expires: '2020-01-01' }, 'bad_expiry'],
      [{ expires: '2040-02-30' }, 'bad_expiry'],
      [{ name: 'two\nlines' }, 'bad_name'],
      [{ kind: 'site' }, 'bad_request'],
    ])('settings that make no sense are refused (%#)', async (settings, problem) => {
      context.maker ??= await Visitor.signedUp(context.app);
      expect(await context.maker.problem('/keys/create', { name: 'app', kind: 'live', ...settings })).toBe(problem);
    });

    test('an account has 50 working keys at most, however fast it asks', async () => {
      const person = await Visitor.signedUp(context.app);
      const problems = await Promise.all(
        Array.from({ length: 55 }, () => person.problem('/keys/create', { name: 'app', kind: 'live' })),
      );
      expect(problems.filter(Boolean)).toEqual(Array(5).fill('too_many_keys'));
    });

    test('a key works through its last day, and not after', async () => {
      const today = dayOf(Date.now() + 60_000);
      const { key, id } = await (await Visitor.signedUp(context.app)).createKey({ expires: today });
      expect(await status(key)).toBe(200);
      const [{ end }] = await sql(
        context.app,
        (db) => db`select extract(epoch from expires_at)::float8 as end from api_keys where id = ${id}`,
      );
      expect(end * 1000).toBe(Date.parse(today) + DAY_MS);
      await sql(context.app, (db) => db`update api_keys set expires_at = now() where id = ${id}`);
      await keysReread();
      expect(await status(key)).toBe(401);
    });

    test('rotation keeps the settings, and the old key for the overlap', async () => {
      const person = await Visitor.signedUp(context.app);
      const old = await person.createKey({ kind: 'test', scopes: ['data'] });
      const { key } = await person.ok('/keys/rotate', { id: old.id, overlapHours: 24 });
      expect(await person.problem('/keys/rotate', { id: old.id, overlapHours: 1 })).toBe('already_rotated');
      expect(await person.problem('/keys/change', { id: old.id, name: 'forever' })).toBe('already_rotated');
      const [{ hours }] = await sql(
        context.app,
        (db) =>
          db`select extract(epoch from expires_at - now())::float8 / 3600 as hours from api_keys where id = ${old.id}`,
      );
      expect(hours).toBeCloseTo(24, 1);
      expect([await status(old.key), await status(key), await status(key, '/tiles/0/0/0')]).toEqual([200, 200, 403]);

      const third = await context.app.unmap('key', 'rotate', key, '--overlap', '0');
      await keysReread();
      expect([third.slice(0, 8), await status(key), await status(third)]).toEqual(['um_test_', 401, 200]);
    });

    test('GET /usage gives the account by day, service and key, but a restricted key only itself', async () => {
      const person = await Visitor.signedUp(context.app);
      const [server, page] = [
        await person.createKey({ name: '=server' }),
        await person.createKey({ name: 'page', scopes: ['maps'] }),
      ];
      await Promise.all([status(server.key), status(server.key), status(page.key, '/tiles/0/0/0')]);
      await keysReread();
      const today = dayOf(Date.now());
      const { body: csv } = await person.request('/dashboard-api/usage.csv?days=7');
      expect(csv.trim().split('\n').sort()).toEqual(
        [
          'day,key_id,key_name,key_kind,service,calls',
          `${today},${server.id},"'=server",live,data,2`,
          `${today},${page.id},page,live,maps,1`,
        ].sort(),
      );
      expect((await context.app.request('/usage', { key: server.key })).body).toMatchObject({
        plan: 'dev',
        calls_per_minute: 1_000,
        month: { allowance: 100_000, used: 3, remaining: 99_997, warning: false },
        by_day: [{ day: today, calls: 3 }],
        by_service: [
          { service: 'data', calls: 2 },
          { service: 'maps', calls: 1 },
        ],
        by_key: [
          { id: server.id, name: '=server', calls: 2 },
          { id: page.id, calls: 1 },
        ],
      });
      expect((await context.app.request('/usage', { key: page.key })).body).toMatchObject({
        calls: 1,
        by_key: [{ id: page.id }],
      });
      expect(
        (await context.app.request('/usage?from=2020-01-01&to=2020-12-31', { key: server.key })).body.by_day,
      ).toEqual([]);
      for (const query of ['from=yesterday', 'from=2020-01-02&to=2020-01-01', 'from=2020-01-01'])
        expect(await status(server.key, `/usage?${query}`), query).toBe(400);
    });

    test("the warning starts at 80%, an account's keys share its allowance, and /usage outlasts it", async () => {
      const month = async (spent) => {
        const person = await Visitor.signedUp(context.app);
        await person.spend(spent);
        const { key } = await person.createKey();
        const isShown = (await person.request('/dashboard/usage')).body.includes('of this month’s allowance');
        return { ...(await context.app.request('/usage', { key })).body.month, isShown, status: await status(key) };
      };
      expect(await month(79_999)).toMatchObject({ warning: false, isShown: false, status: 200 });
      expect(await month(80_000)).toMatchObject({ warning: true, isShown: true, status: 200 });
      expect(await month(100_000)).toMatchObject({ warning: true, remaining: 0, status: 429 });
    });
  });
}
