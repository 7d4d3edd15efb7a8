import { describe, expect, test } from 'vitest';
import { dumpDatabase, keysReread, PASSWORD, Visitor } from '../../support/dashboard';

const FILE = Buffer.from('Client,Address\nconfidential-client,"123 Main St, Sampleton"\n');
const PAGES = ['keys', 'usage', 'batch', 'account'].flatMap((page) => [`/dashboard/${page}`, `/fr/dashboard/${page}`]);

/** Everything that a signed-in page can post. */
const actionsOn = (id) => [
  ['/keys/create', { name: 'planted', kind: 'live' }],
  ['/keys/change', { id, name: 'planted' }],
  ['/keys/rotate', { id, overlapHours: 0 }],
  ['/keys/revoke', { id }],
  ['/change-password', { current: PASSWORD, password: 'a new password' }],
  ['/delete-account', { password: PASSWORD }],
  ['/batch/read', FILE],
  ['/batch/geocode', { header: ['City'], rows: [{ number: 2, cells: ['Hull'] }], columns: {} }],
];

export function guardsSuite(context) {
  const works = async (key) => (await context.app.request('/layers', { key })).status === 200;

  describe('guards', () => {
    test("one account can neither see nor change another's keys, usage or files", async () => {
      const [owner, other] = [await Visitor.signedUp(context.app), await Visitor.signedUp(context.app)];
      const { key, id } = await owner.createKey({ name: 'confidential-key' });
      const own = await other.createKey({ name: 'own-key' });
      await works(key);
      const { header, rows } = await owner.ok('/batch/read', FILE);
      expect((await owner.ok('/batch/geocode', { header, rows, columns: {} })).rowsCsv).toContain(
        'confidential-client',
      );
      await keysReread();
      const { body: usage } = await owner.request('/site-api/usage');
      const batchKey = usage.by_key.find(({ kind }) => kind === 'batch').id;
      const account = batchKey.replace('batch_', '');

      for (const target of [id, batchKey, 'site_loopback', 'key_000000000000'])
        for (const [action, form] of actionsOn(target).slice(1, 4))
          expect(await other.post(action, { ...form, account })).toMatchObject({
            status: 404,
            body: { problem: 'no_such_key' },
          });
      await other.ok('/keys/create', { name: 'planted', kind: 'live', account });

      const query = `?${new URLSearchParams({ account, id, email: owner.email, before: '999999999', by: 'key' })}`;
      const seen = async (person, apiKey) =>
        JSON.stringify([
          ...(await Promise.all(
            [...PAGES, '/dashboard-api/usage.csv', '/site-api/usage'].map((path) => person.request(path + query)),
          )),
          await context.app.request(`/usage${query}`, { key: apiKey }),
        ]);
      const [byOwner, byOther] = [await seen(owner, key), await seen(other, own.key)];
      expect([byOwner.includes('confidential-key'), byOther.includes('own-key')]).toEqual([true, true]);
      expect(byOwner).not.toContain('planted');
      expect(byOther).not.toMatch(new RegExp(`confidential|${batchKey}`));
      expect((await context.app.request('/usage', { key: own.key })).body.by_service).not.toContainEqual(
        expect.objectContaining({ service: 'geocode' }),
      );
      expect(await dumpDatabase(context.app)).not.toContain('confidential-client');
      expect(await works(key)).toBe(true);
    });

    test('without a session, pages lead to sign-in and actions are refused, even with an API key', async () => {
      const { key, id } = await (await Visitor.signedUp(context.app)).createKey();
      const stranger = new Visitor(context.app);
      for (const page of PAGES)
        expect((await stranger.request(page)).headers.location).toBe(
          page.replace(/\w+$/, `sign-in?next=${encodeURIComponent(page)}`),
        );
      for (const [action, form] of actionsOn(id))
        expect(
          (await stranger.post(action, form, { authorization: `Bearer ${key}`, cookie: `unmap.session_token=${key}` }))
            .status,
          action,
        ).toBe(401);
      expect((await stranger.request('/dashboard/sign-in')).headers['x-frame-options']).toBe('DENY');
    });

    test.each([
      ['another site', { origin: 'https://example.org', 'sec-fetch-site': 'cross-site' }],
      ['another port', { origin: 'http://localhost:1', 'sec-fetch-site': 'same-site' }],
      ['a browser without Sec-Fetch-Site', { origin: 'https://example.org', 'sec-fetch-site': null }],
      ['a sandboxed frame', { origin: 'null', 'sec-fetch-site': null }],
      ['a link on another site', { origin: null, referer: 'https://example.org/', 'sec-fetch-site': null }],
      ['nowhere', { origin: null, referer: null, 'sec-fetch-site': null }],
      ['a foreign name for this machine', { host: 'example.org', origin: 'http://example.org', referer: null }],
    ])('a request from %s is refused', async (_, headers) => {
      const person = await Visitor.signedUp(context.app);
      const { key, id } = await person.createKey();
      const entries = ['/sign-up', '/sign-in', '/sign-out', '/forgot-password', '/reset-password'];
      for (const [action, form] of [
        ...actionsOn(id),
        ...entries.map((entry) => [entry, { email: person.email, password: PASSWORD }]),
      ])
        expect(await person.post(action, form, headers), action).toMatchObject({
          status: 403,
          body: { problem: 'cross_site' },
        });
      for (const path of ['/dashboard-api/usage.csv', '/site-api/layers'])
        for (const method of ['GET', 'OPTIONS']) {
          const reply = await person.request(path, { headers, method });
          expect([reply.status, reply.headers['access-control-allow-origin']]).toEqual([403, undefined]);
        }
      expect([await works(key), await person.isSignedIn()]).toEqual([true, true]);
    });

    test('a session is no API key, and nor is the name that the site counts calls under', async () => {
      const person = await Visitor.signedUp(context.app);
      await person.request('/site-api/layers');
      await keysReread();
      const [{ id }] = (await person.request('/site-api/usage')).body.by_key;
      const signed = decodeURIComponent([...person.cookies.values()][0]);
      for (const [path, body] of [['/layers'], ['/usage'], ['/a2a', {}], ['/mcp', {}]])
        for (const key of [null, signed, signed.split('.')[0], id, 'site_loopback'])
          expect((await person.request(path, { body, headers: { 'x-api-key': key } })).status, path).toBe(401);
    });

    test("the site's door needs no key, ignores one, and gives styles that hold none", async () => {
      const origin = context.app.url.replace('localhost', '127.0.0.1');
      const visitor = new Visitor(context.app, origin);
      const {
        status,
        headers,
        body: style,
      } = await visitor.request(`/site-api/styles/base.json?key=${context.app.key}`);
      expect([status, headers['access-control-allow-origin'], headers.ratelimit]).toEqual([200, undefined, undefined]);
      expect(JSON.stringify(style)).not.toContain('um_');
      const urls = [
        style.sources.basemap.tiles[0].replace(/\{\w\}/g, '0'),
        `${style.sprite}.json`,
        style.glyphs.replace('{fontstack}', 'Noto%20Sans%20Regular').replace('{range}', '0-255'),
      ];
      for (const url of urls)
        expect(
          [url.startsWith(`${origin}/site-api/`), (await visitor.request(url.slice(origin.length))).status],
          url,
        ).toEqual([true, 200]);
      expect(
        (await visitor.request('/site-api/geocode/batch', { body: { queries: ['Iqaluit'] } })).body[0][0].name,
      ).toBe('Iqaluit');
      expect((await visitor.request('/site-api/a2a', { body: {} })).status).toBe(404);
    });

    test('no key or password is in the database, the logs or a later page', async () => {
      const person = await Visitor.signedUp(context.app);
      const { key, id } = await person.createKey();
      const { key: rotated } = await person.ok('/keys/rotate', { id, overlapHours: 1 });
      for (const path of ['/layers', '/geocode/search', '/no/such/path', '/dashboard/keys'])
        await context.app.request(path, { key: null, params: { key } });
      await context.app.request('/mcp', { key: rotated, body: 'not JSON' });
      await context.app.unmap('key', 'revoke', rotated);
      const stored = await dumpDatabase(context.app);
      const { body: page } = await person.request('/dashboard/keys');
      expect([stored.includes(id), page.includes(key.slice(-4))]).toEqual([true, true]);
      const logs = context.app.running.filter(({ ended }) => !ended).map(({ stdout, stderr }) => stdout + stderr);
      expect(logs.join('')).not.toBe('');
      for (const secret of [key.slice(8, 24), rotated.slice(8, 24), PASSWORD])
        expect([stored, page, ...logs].join('')).not.toContain(secret);
    });
  });
}
