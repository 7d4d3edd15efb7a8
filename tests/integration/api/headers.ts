import { describe, expect, test } from 'vitest';
import { Visitor } from '../../support/dashboard';

export function headersSuite(context) {
  const read = (path, headers) =>
    new Visitor(context.app).request(path, { headers: { accept: 'text/html', ...headers } });

  describe('security headers', () => {
    test.each(['/', '/fr/docs/reference', '/docs?a=b', '/playground', '/dashboard/sign-in', '/no/such/page'])(
      'the page %s allows only its own scripts, and no frame',
      async (path) => {
        const { headers } = await read(path, {
          'content-security-policy': "script-src 'nonce-mine'",
          'x-nonce': 'mine',
        });
        expect(headers).toMatchObject({
          'content-security-policy': expect.stringMatching(
            /; script-src 'self'(?: '(?:nonce-[\w=]{40,}|sha256-[^']+)')+;.*frame-ancestors 'none'$/,
          ),
          'x-frame-options': 'DENY',
          'x-content-type-options': 'nosniff',
          'referrer-policy': 'same-origin',
        });
        // nginx has 4 KB for a reply's headers unless it is told otherwise.
        expect(JSON.stringify(headers).length).toBeLessThan(3_000);
      },
    );

    test('no nonce is sent twice, and a kept page has none', async () => {
      const policies = async (path) =>
        [await read(path), await read(path)].map(({ headers }) => headers['content-security-policy']);
      expect(new Set(await policies('/dashboard/sign-in')).size).toBe(2);
      const [first, second] = await policies('/docs');
      expect([first === second, first.includes('nonce')]).toEqual(context.app.server ? [true, false] : [false, true]);
    });

    test.each(['/layers', '/health', '/a2a', '/mcp', '/openapi.json', '/docs.md', '/dashboard-api/usage.csv'])(
      'the reply from %s can never be a page',
      async (path) => {
        expect((await read(path)).headers).toMatchObject({
          'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
          'x-content-type-options': 'nosniff',
        });
      },
    );

    test.each(['/docs', '/dashboard/keys', '/no/such/page', '/sitemap.xml', '/openapi.json', '/layers'])(
      'forwarded headers leave no trace in %s',
      async (path) => {
        const forged = { 'x-forwarded-host': 'forged.example', 'x-forwarded-proto': 'https', 'x-forwarded-port': '1' };
        const reply = await read(path, forged);
        expect(reply.status).toBe((await read(path)).status);
        expect(JSON.stringify(reply)).not.toMatch(/forged\.example|https:\/\/(?:localhost|127)/);
      },
    );
  });
}
