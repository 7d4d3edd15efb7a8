import { join } from 'node:path';
import { boxAround } from '@/lib/geo/box';
import { distance } from '@/lib/geo/point';
import { restTwin } from '../support/agents';
import { launch } from '../support/deployment';
import { freePort, ROOT } from '../support/machine';
import { FORMS } from './forms';
import { connection, measure, printTable } from './harness';
import { draw } from './records';

const MCP_2026 = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};
const rpc = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });
const accept = 'application/json, text/event-stream';
const get = (path, params) => ({ path: `${path}?${new URLSearchParams(params)}` });

const ENVELOPES = {
  REST(skill, args) {
    const { path, params } = restTwin(skill, args);
    return get(path, params);
  },
  A2A: (skill, args) => ({
    path: '/a2a',
    body: rpc('SendMessage', { message: { messageId: 'm', role: 'ROLE_USER', parts: [{ data: { skill, ...args } }] } }),
  }),
  'MCP 2025': (name, args) => ({
    path: '/mcp',
    headers: { accept },
    body: rpc('tools/call', { name, arguments: args }),
  }),
  'MCP 2026': (name, args) => ({
    path: '/mcp',
    headers: { accept, 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': name },
    body: rpc('tools/call', { name, arguments: args, _meta: MCP_2026 }),
  }),
};

/** It needs a server, so the embedded database is held to the one that was measured before it. */
let floor;

async function measureFloor(app, postgresPid) {
  const port = await freePort();
  const server = launch(process.execPath, [join(ROOT, 'tests/bench/floor-server.js')], {
    env: { ...app.env, PORT: String(port) },
  });
  await server.prints(/listening/);
  const requests = Array.from({ length: 20_000 }, (_, i) => ({ path: `/${1 + ((i * 7919) % 4_000)}` }));
  const { cpu } = await measure(connection({ host: '127.0.0.1', port }), requests, [server.child.pid, postgresPid]);
  await server.signal('SIGTERM');
  return cpu;
}

/** Pairs of points that are up to a few kilometres apart. */
export function cityTrips(records, count, random) {
  const points = draw(records.all, count * 8, random).map(({ point }) => point);
  return points
    .slice(0, count)
    .map((from, at) => [from, points.slice(count + at).find((to) => distance(from, to) < 8_000) ?? from]);
}

/** Times every operation through every envelope. Each envelope gets a draw of its own, and no result is cached. */
export async function speed(app, records, { random, count, postgresPid, only, envelopes = Object.keys(ENVELOPES) }) {
  const pool = [...records.named, ...records.unnamed];
  const some = (n) => draw(pool, n, random);
  const points = (n) =>
    some(n).map(({ point }) => point.map((degrees) => Number((degrees + (random() - 0.5) / 500).toFixed(6))));
  const messy = Object.entries(FORMS)
    .filter(([name]) => !/clean|postal/.test(name))
    .map(([, form]) => form);
  const categories = ['cafe', 'pharmacy', 'school', 'bank', 'park', 'museum'];
  const skills = [
    ['search, clean address', 'geocode_search', () => some(count).map((record) => ({ query: FORMS.clean(record) }))],
    [
      'search, messy forms and typos',
      'geocode_search',
      () => some(count).map((record, i) => ({ query: messy[i % messy.length](record, random) })),
    ],
    ['reverse', 'geocode_reverse', () => points(count).map((coordinate) => ({ coordinate }))],
    ['reverse, limit 1', 'geocode_reverse', () => points(count).map((coordinate) => ({ coordinate, limit: 1 }))],
    [
      'nearby',
      'geocode_nearby',
      () => points(count).map((near, i) => ({ near, categories: [categories[i % categories.length]] })),
    ],
    ['identify', 'identify', () => points(count).map((coordinate) => ({ coordinate }))],
    [
      'data_query, parks within 1 km',
      'data_query',
      () => points(count).map((point) => ({ layer: 'parks', bbox: boxAround(point, 1_000) })),
    ],
    ['list_layers', 'list_layers', () => Array(count).fill({})],
    [
      'route, in a city',
      'route',
      () => cityTrips(records, count / 10, random).map(([from, to]) => ({ from, to, geometry: 'full' })),
    ],
    [
      'isochrone, 10 minutes on foot',
      'isochrone',
      () => points(count / 20).map((center) => ({ center, minutes: [10], mode: 'pedestrian' })),
    ],
  ];
  const BATCH = 100;
  const restOnly = [
    [
      'autocomplete',
      1,
      () =>
        some(count).map((record) =>
          get('/geocode/autocomplete', { q: FORMS.clean(record).slice(0, 2 + random() * 18) }),
        ),
    ],
    [
      'structured',
      1,
      () =>
        some(count).map(({ number, street, city }) =>
          get('/geocode/structured', { address: `${number} ${street}`, city }),
        ),
    ],
    [
      'an address in a batch of 100',
      BATCH,
      () =>
        Array.from({ length: 60 }, () => ({ path: '/geocode/batch', body: { queries: some(BATCH).map(FORMS.clean) } })),
    ],
  ];

  if (postgresPid) floor = await measureFloor(app, postgresPid);
  const roots = [app.server.child.pid, ...(postgresPid ? [postgresPid] : [])];
  const server = connection({ host: '127.0.0.1', port: app.env.PORT });
  const send = (request) => server({ ...request, headers: { ...request.headers, authorization: `Bearer ${app.key}` } });
  const cell = ({ median, cpu }, per = 1) =>
    `${(median / per).toFixed(2)} / ${(cpu / per).toFixed(2)}${floor ? ` (${(cpu / per / floor).toFixed(1)})` : ''}`;
  const rows = [];
  for (const [title, skill, inputs] of skills.filter(([title]) => only.test(title))) {
    const row = [title];
    for (const wrap of envelopes.map((name) => ENVELOPES[name]))
      row.push(
        cell(
          await measure(
            send,
            inputs().map((args) => wrap(skill, args)),
            roots,
          ),
        ),
      );
    rows.push(row);
  }
  for (const [title, per, requests] of restOnly.filter(([title]) => only.test(title))) {
    rows.push([title, cell(await measure(send, requests(), roots), per), ...envelopes.slice(1).map(() => '')]);
  }
  console.log(`\nMedian ms / CPU ms of all processes${floor ? ` (floors, of ${floor.toFixed(3)} ms each)` : ''}:`);
  printTable(['Request', ...envelopes], rows);
}
