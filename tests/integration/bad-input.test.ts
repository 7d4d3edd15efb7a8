import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { parametersOf } from '@/lib/discovery/openapi/rest';
import { OPERATIONS, SKILLS } from '@/lib/operations/table';
import { PASSWORD, Visitor } from '../support/dashboard';
import { TestDeployment } from '../support/deployment';
import { hostileText, seeded, spoiled, toJson } from '../support/hostile';
import { rectangle } from '../support/layer-files';

const STREET = [
  [-85, 54],
  [-85, 54.002],
];
const AREA = { type: 'Polygon', coordinates: [rectangle(-85.01, 54.003, -85.009, 54.004)] };
/** What an example leaves out, so that its parts can be spoiled too. */
const EXTRAS = { bbox: [-86, 53, -84, 55], avoid_areas: [AREA], via: [STREET[0]], focus: STREET[0] };
const ACCEPT = { accept: 'application/json, text/event-stream' };
const MODERN = '2026-07-28';

let app;
let logged;

beforeAll(async () => {
  // A process that goes past this is ended, which the log would show.
  app = await TestDeployment.create('embedded', { NODE_OPTIONS: '--max-old-space-size=160', UNMAP_WORKERS: '1' });
  await app.start();
  logged = app.server.stderr.length;
});
afterEach(() => {
  const fresh = app.server.stderr.slice(logged);
  logged += fresh.length;
  expect(fresh).not.toMatch(/error|fail|restart/i);
});
afterAll(() => app.stop());

const a2aCall = (data) => ({
  jsonrpc: '2.0',
  id: 1,
  method: 'SendMessage',
  params: { message: { messageId: '1', role: 'ROLE_USER', parts: [{ data }] } },
});
const mcpCall = (name, args, more = {}) => ({
  jsonrpc: '2.0',
  id: 1,
  method: 'tools/call',
  params: { name, arguments: args, ...more },
});

/** Agents are told of a failure inside a 200, so its words count as much as its status. */
function expectNoFailure({ status, headers, body }) {
  const said = JSON.stringify(body);
  expect(status, said).toBeLessThan(500);
  expect(said).not.toMatch(/a backend failed|-32603/);
  expect(headers.get('x-injected')).toBeNull();
}

const escaped = (value) => encodeURIComponent((typeof value === 'string' ? value : toJson(value)).toWellFormed());

describe('no request makes the server fail', () => {
  test.each(OPERATIONS.map((operation) => [operation.rest.path, operation]))('REST %s', async (path, operation) => {
    const parameters = parametersOf(operation, STREET);
    const good = Object.fromEntries(
      parameters.map(({ name, example }) => [name, example ?? EXTRAS[name]]).filter(([, value]) => value !== undefined),
    );
    const method = operation.rest.methods.at(-1);
    const answers = async (args) => {
      const target = path.replace(/\{(\w+)\}/g, (_, name) => escaped(args?.[name]) || 'x');
      const query = Object.entries(args ?? {}).map(([name, value]) => `${escaped(name)}=${escaped(value)}`);
      expectNoFailure(
        await (method === 'POST'
          ? app.request(target, { body: toJson(args) })
          : app.request(`${target}?${query.join('&')}`)),
      );
    };
    const names = parameters.map(({ name }) => name);
    await fc.assert(fc.asyncProperty(spoiled(good, names), answers), seeded(80));
  });

  const skillCalls = fc.oneof(
    ...SKILLS.map(({ name, skill, input }) =>
      fc.tuple(fc.constant(name), spoiled(skill.examples(STREET)[0], [...Object.keys(input.shape), '__proto__'])),
    ),
  );

  test('A2A', async () => {
    const message = {
      messageId: '1',
      contextId: 'c',
      taskId: null,
      role: 1,
      parts: [{ text: 'Hull', mediaType: null }],
    };
    const bodies = fc.oneof(
      skillCalls.map(([skill, args]) => a2aCall({ skill, ...args })),
      spoiled({ ...a2aCall(), params: { message, configuration: { taskPushNotificationConfig: null } } }),
      spoiled({ jsonrpc: '2.0', id: 1, method: 'ListTasks', params: { pageSize: 1, status: 1, historyLength: 0 } }),
    );
    const answers = async (body) => expectNoFailure(await app.request('/a2a', { body: toJson(body) }));
    await fc.assert(fc.asyncProperty(bodies, answers), seeded(600));
  });

  test.each([[2025], [2026]])('MCP, for a %i client', async (era) => {
    const clientInfo = { name: 'a', version: '1', icons: [{ src: 'data:,' }] };
    const _meta = {
      progressToken: 1,
      ...(era === 2026 && {
        'io.modelcontextprotocol/protocolVersion': MODERN,
        'io.modelcontextprotocol/clientInfo': clientInfo,
        'io.modelcontextprotocol/clientCapabilities': { experimental: { a: {} } },
      }),
    };
    const request = (method, params) => spoiled({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } });
    const bodies = fc.oneof(
      { weight: 2, arbitrary: skillCalls.map(([name, args]) => mcpCall(name, args, { _meta })) },
      spoiled(mcpCall('list_layers', {}, { _meta, task: undefined, requestState: undefined })),
      request('tools/list', { cursor: undefined }),
      request(era === 2026 ? 'server/discover' : 'initialize', {
        protocolVersion: '2025-11-25',
        capabilities: { roots: {}, experimental: { a: {} } },
        clientInfo,
      }),
    );
    const post = (body) => {
      const word = (value) => (/^[\w/]+$/.test(toJson(value).slice(1, -1)) ? String(value) : 'other');
      const modern = {
        'mcp-protocol-version': MODERN,
        'mcp-method': word(body?.method),
        'mcp-name': word(body?.params?.name),
      };
      return app.request('/mcp', { body: toJson(body), headers: { ...ACCEPT, ...(era === 2026 && modern) } });
    };
    expect((await post(mcpCall('list_layers', {}, { _meta }))).body.result.structuredContent.result).toHaveLength(4);
    await fc.assert(
      fc.asyncProperty(bodies, async (body) => expectNoFailure(await post(body))),
      seeded(400),
    );
  });

  test("the dashboard's forms", async () => {
    const person = await Visitor.signedUp(app);
    const { id } = await person.createKey();
    const settings = { name: 'app', scopes: ['maps'], origins: ['example.ca'], expires: '2999-01-01' };
    const forms = {
      '/keys/change': { id, ...settings },
      '/keys/rotate': { id: 'key_0', overlapHours: 1 },
      '/sign-up': { email: 'other@example.org', password: PASSWORD, invitation: 'none' },
      '/reset-password': { token: 'none', password: PASSWORD },
      '/forgot-password': { email: 'other@example.org', language: 'fr' },
      '/batch/geocode': {
        header: ['Address', 'City'],
        rows: [{ number: 2, cells: ['123 Main St', 'Sampleton'] }],
        columns: { address: [0], city: 1, province: null },
        layers: ['parks'],
      },
    };
    const posts = fc.oneof(...Object.entries(forms).map(([path, form]) => fc.tuple(fc.constant(path), spoiled(form))));
    const answers = async ([path, form]) => {
      const { status, body } = await person.post(path, Buffer.from(toJson(form)));
      expect(status, JSON.stringify(body)).toBeLessThan(500);
    };
    await fc.assert(fc.asyncProperty(posts, answers), seeded(300));
  });

  /** Sends bytes that `fetch` would refuse or mend. */
  async function raw(head, body = '') {
    const socket = connect(Number(app.env.PORT), '127.0.0.1');
    socket.write(`${head}\r\nconnection: close\r\n\r\n${body}`);
    return text(socket);
  }

  test('any path, query or header, with or without a key', async () => {
    const paths = [
      ...['/', '/docs/', '/fr/docs/', '/og/', '/fonts/', '/layers/', '/site-api/styles/', '/_next/static/', '/mcp?'],
      ...['/.well-known/oauth-protected-resource/layers/', '/registry/agents?tags=', '/docs?', '/playground?q='],
      ...['/dashboard/sign-in?next=', '/dashboard/sign-up?invitation=', '/dashboard/reset-password?token='],
      ...['/route?from=-85,54&to=-85,54.002&key=', '/tiles/0/0/0?'],
    ];
    const names = [
      ...['host', 'origin', 'referer', 'cookie', 'accept', 'accept-language', 'accept-encoding', 'if-none-match'],
      ...['x-forwarded-host', 'x-forwarded-proto', 'x-api-key', 'rsc', 'content-security-policy', 'range', 'expect'],
    ];
    const answers = async (method, path, tail, isEscaped, name, value, hasKey) => {
      const line = (each) => each.replace(/\p{Cc}/gu, '');
      const headers = {
        host: new URL(app.url).host,
        accept: 'text/html',
        'sec-fetch-site': 'same-origin',
        ...(hasKey && { authorization: `Bearer ${app.key}` }),
        [name]: `${name === 'cookie' ? 'unmap.session_token=' : ''}${line(value)}`,
      };
      const target = path + (isEscaped ? escaped(tail) : line(tail).replaceAll(' ', '+'));
      const lines = [`${method} ${target} HTTP/1.1`, ...Object.entries(headers).map((pair) => pair.join(': '))];
      const [head] = (await raw(lines.join('\r\n'))).split('\r\n\r\n');
      expect(head).toMatch(/^HTTP\/1\.1 [234]/);
      expect(head).not.toMatch(/^x-injected/im);
    };
    const methods = fc.constantFrom('GET', 'GET', 'GET', 'HEAD', 'POST', 'OPTIONS', 'TRACE', 'PROPFIND');
    const [path, name] = [fc.constantFrom(...paths), fc.constantFrom(...names)];
    await fc.assert(
      fc.asyncProperty(methods, path, hostileText, fc.boolean(), name, hostileText, fc.boolean(), answers),
      seeded(300),
    );
  });

  test('a client that hangs up in the middle of its body', async () => {
    for (const framing of ['content-length: 100\r\n\r\n{', 'transfer-encoding: chunked\r\n\r\n1\r\n{\r\n']) {
      const socket = connect(Number(app.env.PORT), '127.0.0.1');
      socket.end(`POST /route HTTP/1.1\r\nhost: localhost\r\nx-api-key: ${app.key}\r\n${framing}`);
      await once(socket.resume(), 'close');
    }
    expect((await app.request('/layers')).status).toBe(200);
  });
});

describe('past a limit, the refusal names it', () => {
  const MIB = 2 ** 20;
  const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
  const many = (value, count) => Array(count).fill(value);
  const [from, to] = STREET;
  const post = (path, body) => app.request(path, { body, headers: ACCEPT });

  describe.each([
    ['/route', '120,000'],
    ['/a2a', '10,000'],
    ['/mcp', '10,000'],
  ])('in the body of %s', (path, mostValues) => {
    test.each([
      ['size', `"${'x'.repeat(MIB)}"`, /larger than 1 MiB/],
      ['nesting', nested(65), /nested more than 64 levels/],
      ['nesting to the brim', nested(MIB / 2), /nested more than 64 levels/],
      ['values', JSON.stringify(many({}, 300_000)), `more than ${mostValues} values`],
    ])('%s', async (_, body, cause) => {
      expect(await post(path, body)).toMatchObject({
        status: 413,
        body: { code: 'payload_too_large', error: expect.stringMatching(cause) },
      });
    });
  });

  test('brackets in a string are not nesting', async () => {
    const body = { from, to, note: `\\"${'['.repeat(100)}\\`, more: JSON.parse(nested(63)) };
    expect((await post('/route', body)).status).toBe(200);
  });

  test('a body with no end is refused at the limit, not read', async () => {
    const socket = connect(Number(app.env.PORT), '127.0.0.1');
    socket.write(
      `POST /route HTTP/1.1\r\nhost: localhost\r\nx-api-key: ${app.key}\r\ntransfer-encoding: chunked\r\n\r\n`,
    );
    socket.write(`ffffffff\r\n${' '.repeat(MIB + 1)}`);
    expect(String((await once(socket, 'data'))[0])).toMatch(/^HTTP\/1\.1 413/);
    socket.destroy();
  });

  test('an address of over 16 KiB', async () => {
    expect((await app.request('/geocode/search', { params: { q: 'x'.repeat(17_000) } })).status).toBe(431);
  });

  const outline = (positions) => ({ from, to, avoid_areas: [{ ...AREA, coordinates: [positions] }] });
  test.each([
    ['a query', '/geocode/batch', { queries: ['x'.repeat(501)] }, /up to 500 characters/],
    ['a batch', '/geocode/batch', { queries: many('a', 100_000) }, /limit is 1000/],
    ['a trace', '/match', { coordinates: many(from, 30_000) }, /limit is 2000/],
    ['an area', '/route', outline(many(from, 30_000)), /30000 vertices; the limit is 2000/],
    ['an area of nonsense', '/route', outline(many(0, 110_000)), /GeoJSON polygons/],
    ['a number of a million digits', '/route', { from, to, use_hills: `${'1'.repeat(1e6)}x` }, /must be a number/],
    ['nesting inside a string', '/route', { from: nested(400_000), to }, /^from must be/],
    ['a list inside a string', '/route', { from, to, avoid: 'a,'.repeat(500_000) }, /at most 3/],
    ['a message', '/a2a', { ...a2aCall(), params: { message: { parts: many(0, 9_900) } } }, /Invalid params/],
    ['arguments', '/mcp', mcpCall('geocode_search', { query: 'x'.repeat(1e6) }), /longer than 500/],
    [
      'a client with many icons',
      '/mcp',
      { jsonrpc: '2.0', id: 1, method: 'initialize', params: { clientInfo: { icons: many(0, 9_900) } } },
      /./,
    ],
  ])('%s, sixteen at a time', async (_, path, body, cause) => {
    for (const { body: reply } of await Promise.all(many(JSON.stringify(body), 16).map((each) => post(path, each)))) {
      expect(reply.error?.message ?? reply.error ?? reply.result.content[0].text).toMatch(cause);
      expect(JSON.stringify(reply).length).toBeLessThan(5_000);
    }
  });
});
