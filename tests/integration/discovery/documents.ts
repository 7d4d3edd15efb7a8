import { hash } from 'node:crypto';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { verifyAgentCardSignature } from '@a2a-js/sdk';
import canonicalize from 'canonicalize';
import { createLocalJWKSet, decodeProtectedHeader, flattenedVerify, importJWK } from 'jose';
import { describe, expect, test, vi } from 'vitest';
import { a2aClient, mcpClient, SKILL_NAMES } from '../../support/agents';
import { launch } from '../../support/deployment';

const CARD = '/.well-known/agent-card.json';
const RESOURCE = '/.well-known/oauth-protected-resource';
const SKILLS_INDEX = '/.well-known/agent-skills/index.json';

// Each document's media type, and its status on the site and on the API when those are two origins.
const DOCUMENTS = [
  [CARD, 'application/json', 200, 200],
  ['/.well-known/jwks.json', 'application/jwk-set+json', 200, 200],
  ['/openapi.json', 'application/json', 404, 200],
  ['/.well-known/api-catalog', 'application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"', 200, 200],
  [RESOURCE, 'application/json', 200, 200],
  [`${RESOURCE}/mcp`, 'application/json', 404, 200],
  ['/auth.md', 'text/markdown; charset=utf-8', 308, 200],
  [SKILLS_INDEX, 'application/json', 200, 404],
  ['/.well-known/agent-skills/unmap-routing/SKILL.md', 'text/markdown; charset=utf-8', 200, 404],
  ['/mcp/server-card', 'application/mcp-server-card+json', 404, 200],
  ['/.well-known/mcp/server-card.json', 'application/mcp-server-card+json', 404, 200],
  ['/.well-known/mcp.json', 'application/mcp-server-card+json', 404, 200],
  ['/.well-known/ai-catalog.json', 'application/ai-catalog+json', 200, 200],
  ['/.well-known/ard.json', 'application/ai-catalog+json', 200, 200],
  ['/registry/agents', 'application/json', 200, 200],
];

/** They name a format or a namespace, and are not links. */
const IDENTIFIERS = ['https://schemas.agentskills.io', 'https://static.modelcontextprotocol.io'];

const json = async (url, init) => (await fetch(url, init)).json();

function linksIn(body, type, base) {
  if (type.startsWith('text/html'))
    return [...body.matchAll(/<a [^>]*href="([^"]+)"/g)].map(([, href]) => new URL(href, base).href);
  const keySets = JSON.parse(type.includes('json') ? body : '{}').signatures?.map(
    (each) => decodeProtectedHeader(each).jku,
  );
  const urls = [...body.matchAll(/https?:\/\/[^\s"'`)<>\\]+/g)].map(([url]) => url.replace(/[.,]$/, ''));
  return [...urls, ...(keySets ?? [])];
}

/** Follows every link from the home page, with no key. Returns what each URL answered. */
async function crawl(site, origins) {
  const seen = new Map();
  for (const queue = [`${site}/`]; queue.length > 0; ) {
    const url = new URL(queue.pop().split('#')[0]);
    if (seen.has(url.href) || IDENTIFIERS.includes(url.origin)) continue;
    expect(origins, url.href).toContain(url.origin);
    const response = await fetch(url);
    const [type, body] = [response.headers.get('content-type') ?? '', await response.text()];
    seen.set(url.href, { status: response.status, type, body });
    const inHeaders = `${response.headers.get('link')} ${response.headers.get('www-authenticate')}`;
    for (const [, link, metadata] of inHeaders.matchAll(/<([^>]+)>; rel="api-catalog"|resource_metadata="([^"]+)"/g)) {
      queue.push(new URL(link ?? metadata, url).href);
    }
    // The coverage list credits the data's publishers, whose sites are not ours to test.
    // In the manual's twins, a URL outside a link is an example of someone else's.
    const isManual = /^(?:\/fr)?\/docs.*\.md$/.test(url.pathname);
    if (isManual) queue.push(...[...body.matchAll(/\]\((http[^)]+)\)/g)].map(([, link]) => link));
    else if (/json|markdown|html/.test(type) && url.pathname !== '/coverage.json')
      queue.push(...linksIn(body, type, url));
  }
  return seen;
}

export function documentsSuite(context) {
  describe('the documents', () => {
    test('a crawler that knows only the site finds them all, learns to authenticate, and runs every example', async () => {
      const { site, api, app } = context;
      const seen = await crawl(site, [site, api]);
      // An endpoint that wants a key or a POST is alive too.
      expect([...seen].filter(([, { status }]) => ![200, 401, 405].includes(status)).map(([url]) => url)).toEqual([]);
      const read = [...seen].filter(([, { status }]) => status === 200).map(([url]) => new URL(url).pathname);
      const unlinked = /mcp\.json|server-card\.json|ard\.json|resource\/mcp/;
      expect(read).toEqual(
        expect.arrayContaining(DOCUMENTS.map(([path]) => path).filter((path) => !unlinked.test(path))),
      );

      const card = JSON.parse([...seen].find(([url]) => url.endsWith(CARD))[1].body);
      const endpoint = card.supportedInterfaces[0].url;
      const challenge = (await fetch(endpoint, { method: 'POST' })).headers.get('www-authenticate');
      const metadata = await json(/resource_metadata="([^"]+)"/.exec(challenge)[1]);
      expect(seen.get(metadata.resource_documentation).body).toMatch(/^# auth\.md\n.*unmap key create/s);

      const credentials = card.securityRequirements.map(({ schemes }) => {
        const { httpAuthSecurityScheme: http, apiKeySecurityScheme: apiKey } =
          card.securitySchemes[Object.keys(schemes)[0]];
        return http ? { authorization: `${http.scheme} ${app.key}` } : { [apiKey.name]: app.key };
      });
      expect([credentials.length, card.skills.map(({ id }) => id)]).toEqual([2, SKILL_NAMES]);
      for (const headers of credentials) {
        for (const example of card.skills.flatMap(({ examples }) => examples)) {
          const message = { messageId: '1', role: 'ROLE_USER', parts: [{ data: JSON.parse(example) }] };
          const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'SendMessage', params: { message } });
          const { result } = await json(endpoint, {
            method: 'POST',
            headers: { ...headers, 'content-type': 'application/json' },
            body,
          });
          expect(result.message.parts, example).toMatchObject([
            { text: expect.stringMatching(/^[1-9]/) },
            { data: expect.anything() },
          ]);
        }
      }
    });

    test('the official clients get from the site to the API', async () => {
      const { site, app } = context;
      const { entries } = await json(`${site}/.well-known/ai-catalog.json`);
      const [remote] = (await json(entries.find(({ type }) => type.includes('mcp')).url)).remotes;
      const mcp = { url: new URL(remote.url).origin, key: app.key };
      const clients = [
        await a2aClient({ url: site, key: app.key }),
        await mcpClient(mcp, 2025),
        await mcpClient(mcp, 2026),
      ];
      for (const { call, client } of clients) {
        expect((await call('geocode_search', { query: 'Iqaluit' })).result[0].name).toBe('Iqaluit');
        if (client) expect(remote.supportedProtocolVersions).toContain(client.getNegotiatedProtocolVersion());
      }
    });

    test.each(DOCUMENTS)(
      '%s has its type, HEAD, CORS and revalidation, on its origins',
      async (path, type, onSite, onApi) => {
        for (const [origin, status] of [
          [context.site, onSite],
          [context.api, onApi],
        ]) {
          const ask = (init) => fetch(origin + path, { redirect: 'manual', ...init });
          const response = await ask();
          expect(response.status).toBe(context.isSplit ? status : 200);
          if (response.status === 308) expect(response.headers.get('location')).toBe(context.api + path);
          if (response.status !== 200) continue;
          const etag = response.headers.get('etag');
          const cached = {
            etag: expect.stringMatching(/^".+"$/),
            'cache-control': expect.stringMatching(/^public, max-age=\d+$/),
            'access-control-allow-origin': '*',
          };
          const head = await ask({ method: 'HEAD' });
          for (const { headers } of [response, head]) {
            expect(Object.fromEntries(headers)).toMatchObject({
              ...cached,
              'content-type': type,
              link: expect.stringContaining('rel="api-catalog"'),
            });
          }
          expect([head.headers.get('etag'), await head.text()]).toEqual([etag, '']);
          const unchanged = await ask({ headers: { 'if-none-match': `"old", W/${etag}` } });
          expect([unchanged.status, Object.fromEntries(unchanged.headers)]).toMatchObject([304, cached]);
          expect((await ask({ headers: { 'if-none-match': '"old"' } })).status).toBe(200);
          expect((await ask({ method: 'OPTIONS' })).status).toBe(204);
          expect((await ask({ method: 'POST' })).status).toBe(405);
        }
      },
    );

    test('the card and the catalog are the same bytes on each origin and from each worker, whatever Host says', async () => {
      // A new connection each time, since workers take connections in turn.
      const fresh = (url, headers) =>
        new Promise((resolve) => get(url, { agent: false, headers }, (reply) => resolve(text(reply))));
      for (const path of [CARD, '/.well-known/api-catalog']) {
        const bodies = new Set();
        for (const origin of [context.site, context.api]) {
          for (const headers of [{}, {}, { host: 'elsewhere.example' }])
            bodies.add(await fresh(origin + path, headers));
        }
        expect([...bodies]).toEqual([expect.not.stringContaining('elsewhere')]);
      }
    });

    test('each origin describes itself as a resource, and each 401 points at metadata about its own URL', async () => {
      const { site, api } = context;
      for (const origin of [site, api]) {
        expect(await json(origin + RESOURCE)).toEqual({
          resource: origin,
          resource_name: 'unmap',
          resource_documentation: `${api}/auth.md`,
          bearer_methods_supported: ['header'],
        });
      }
      for (const path of ['/a2a', '/a2a/', '/mcp', '/route', '/layers/a%22b']) {
        const method = path.startsWith('/layers') ? 'GET' : 'POST';
        const challenge = async (headers) =>
          (await fetch(`${api}${path}?x=1`, { method, headers })).headers.get('www-authenticate');
        expect(await challenge()).toBe(`Bearer resource_metadata="${api}${RESOURCE}${path}", realm="unmap"`);
        expect(await challenge({ 'x-api-key': 'wrong' })).toMatch(/, error="invalid_token"$/);
        expect((await json(`${api}${RESOURCE}${path}`)).resource).toBe(api + path);
      }
      for (const path of [
        `${RESOURCE}/nothing`,
        '/.well-known/agent-skills/nothing/SKILL.md',
        '/.well-known/nothing',
      ]) {
        expect((await fetch(site + path)).status).toBe(404);
      }
    });

    test("the card's signature holds for the SDK and by the specification, until the card is changed", async () => {
      const card = await json(context.site + CARD);
      const keySet = await json(decodeProtectedHeader(card.signatures[0]).jku);
      expect(keySet.keys.map((key) => 'd' in key)).toEqual([false]);
      const verify = verifyAgentCardSignature((kid) => importJWK(keySet.keys.find((key) => key.kid === kid)));
      await verify(card);
      const debug = vi.spyOn(console, 'debug').mockImplementation(() => {});
      await expect(verify({ ...card, name: 'other' })).rejects.toThrow(/No valid signatures/);
      debug.mockRestore();

      // The only fields at their default are the empty lists of scopes.
      const { signatures, ...signed } = card;
      const payload = Buffer.from(canonicalize(signed).replaceAll('{"list":[]}', '{}')).toString('base64url');
      const { protectedHeader } = await flattenedVerify({ ...signatures[1], payload }, createLocalJWKSet(keySet));
      expect(protectedHeader.typ).toBe('JOSE');
    });

    test('the Markdown skills match their index, and every command in them and in auth.md gives an answer', async () => {
      const { skills } = await json(context.site + SKILLS_INDEX);
      expect(skills.map(({ name }) => name)).toEqual([
        'unmap-data-layers',
        'unmap-geocoding',
        'unmap-maps',
        'unmap-routing',
      ]);
      for (const { name, description, url, digest } of [...skills, { url: `${context.site}/auth.md` }]) {
        const markdown = await (await fetch(url)).text();
        if (name) {
          expect(digest).toBe(`sha256:${hash('sha256', markdown)}`);
          expect(markdown.split('\n', 4)).toEqual(['---', `name: ${name}`, `description: ${description}`, '---']);
          // Either of these would end a plain YAML value.
          expect(description).not.toMatch(/: | #/);
        }
        expect(markdown).not.toMatch(/\{\{/);
        const commands = markdown.match(/^curl .*/gm);
        expect(commands.length).toBeGreaterThan(0);
        for (const command of commands) {
          const { code, stdout } = await launch('sh', ['-c', `${command} --silent --fail`], {
            env: { UNMAP_KEY: context.app.key },
          }).done;
          expect([code, stdout], command).toEqual([0, expect.stringMatching(/^[[{].{20}/s)]);
          expect(stdout, command).not.toContain('"results":[]');
        }
      }
    });
  });
}
