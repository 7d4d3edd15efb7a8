import { describe, expect, test } from 'vitest';

export function restSuite(context) {
  const request = (...args) => context.app.request(...args);

  describe('REST', () => {
    test('/health needs no key', async () => {
      expect(await request('/health', { key: null })).toMatchObject({
        status: 200,
        body: { status: 'ok', routing: 'ready' },
      });
    });

    test('a key may come in either header or in the query, on a POST too', async () => {
      const { key } = context.app;
      const body = { from: [-85, 54], to: '-85,54.002' };
      expect((await request('/layers', { key: null, headers: { 'x-api-key': key } })).status).toBe(200);
      expect((await request('/route', { key: null, params: { key }, body })).status).toBe(200);
    });

    test.each([[null], ['nonsense'], [`um_live_${'0'.repeat(48)}`]])('the key %s gets 401', async (key) => {
      const { status, headers, body } = await request('/layers', { key });
      expect(status).toBe(401);
      expect(headers.get('www-authenticate')).toMatch(/^Bearer/);
      expect(body).toEqual({
        error: expect.any(String),
        code: 'unauthorized',
        request_id: headers.get('x-request-id'),
        docs: `${context.app.url}/docs/errors#unauthorized`,
      });
    });

    test('CORS is open, with preflight, and exposes the limit headers', async () => {
      const headers = { origin: 'https://shop.example', 'access-control-request-headers': 'authorization' };
      const preflight = await request('/route', { method: 'OPTIONS', key: null, headers });
      expect([preflight.status, preflight.headers.get('access-control-allow-headers')]).toEqual([204, 'authorization']);
      const refusal = await request('/layers', { key: null, headers });
      expect(refusal.headers.get('access-control-allow-origin')).toBe('*');
      expect(refusal.headers.get('access-control-expose-headers')).toMatch(/Retry-After.*RateLimit/);
    });

    test.each([
      ['/geocode/search', {}, 400, 'bad_request', /^q is required/],
      ['/geocode/search', { params: { q: 'x'.repeat(501) } }, 400, 'bad_request', /longer than 500/],
      ['/geocode/search', { params: { q: 'Paris', country: 'FR' } }, 422, 'outside_coverage', /only Canada/],
      ['/geocode/search', { params: { q: 'Hull', limit: 'ten' } }, 400, 'bad_request', /^limit must be a number/],
      ['/geocode/reverse', { params: { near: '-200,50' } }, 400, 'bad_request', /^near must be/],
      ['/geocode/nearby', { params: { category: 'cafe' } }, 400, 'bad_request', /near.*bbox/],
      [
        '/data/query',
        { params: { layer: 'parks', bbox: '-86,53,-84,55', cursor: 'x' } },
        400,
        'bad_request',
        /^cursor/,
      ],
      ['/route', { body: '{"from":' }, 400, 'bad_request', /JSON object/],
      [
        '/route',
        { body: { from: [-85, 54], to: [-85, 54], via: Array(49).fill([-85, 54]) } },
        400,
        'too_many_locations',
        /limit is 48/,
      ],
      ['/route', { body: { pad: 'x'.repeat(1_100_000) } }, 413, 'payload_too_large', /1 MiB/],
      ['/layers/volcanoes', {}, 404, 'not_found', /unknown layer/],
      ['/no/such/thing', {}, 404, 'not_found', /no such endpoint/],
      ['/layers', { method: 'DELETE' }, 405, 'method_not_allowed', /GET/],
    ])('%s refuses bad request %#', async (path, options, status, code, wording) => {
      expect(await request(path, options)).toMatchObject({
        status,
        body: { code, error: expect.stringMatching(wording) },
      });
    });

    test.each(['xyzzy plugh', "'; drop table places; --", '\0', '%_\\', '{"q",z}', '🍁'])(
      'no match for %j is an empty list',
      async (query) => {
        expect(await context.app.search(query)).toEqual([]);
      },
    );

    test('a route has its full line by default, and follows Accept-Language', async () => {
      const params = { from: '-85,54', to: '-85,54.005', steps: true };
      const { body } = await request('/route', { params, headers: { 'accept-language': 'en;q=0.5, fr-CA' } });
      expect(body.geometry.type).toBe('LineString');
      expect(body.steps[0].instruction).toMatch(/vers le nord/);
    });

    test('one layer is read by its id, and nearby takes a box', async () => {
      expect(await context.app.get('/layers/parks')).toMatchObject({
        id: 'parks',
        display_name: { fr: expect.any(String) },
      });
      const east = await context.app.get('/geocode/nearby', {
        category: 'pharmacy',
        bbox: '-84.99,53.99,-84.96,54.01',
      });
      expect(east.map(({ name }) => name)).toEqual(['Pharmacie Saint-Joseph']);
    });

    test('the site is served beside the API', async () => {
      expect(await request('/fr/docs/errors')).toMatchObject({
        status: 200,
        body: expect.stringContaining('id="no_route"'),
      });
    });
  });
}
