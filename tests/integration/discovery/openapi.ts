import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import Ajv from 'ajv/dist/2020';
import { generateApi } from 'swagger-typescript-api';
import { beforeAll, describe, expect, test } from 'vitest';
import { OPERATIONS } from '@/lib/operations/table';
import { launch } from '../../support/deployment';
import { ROOT, temporaryFolder } from '../../support/machine';

const TRIP = { from: [-85.0107, 54], to: [-85, 53.9748] };

/** With this, a field that the document leaves out fails too. */
function closed(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(closed);
  const copy = Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, /^examples?$/.test(name) ? inner : closed(inner)]),
  );
  return value.type === 'object' && value.properties ? { additionalProperties: false, ...copy } : copy;
}

export function openApiSuite(context) {
  describe('the OpenAPI document', () => {
    const ajv = new Ajv({ strict: false, validateFormats: false });
    let document;
    let paths;
    const problems = (schema, value) => (ajv.validate(schema, value) ? [] : ajv.errors);
    const operations = () =>
      Object.entries(paths).flatMap(([path, item]) =>
        Object.entries(item).map(([method, operation]) => ({ path, method, ...operation })),
      );

    /** Makes a call from an operation's examples, and checks the reply against what it promises for that status. */
    async function call({ path, method, parameters = [], requestBody, responses }, { values = {}, body, key } = {}) {
      const given = parameters
        .map((each) => ({ ...each, value: values[each.name] ?? each.example }))
        .filter(({ value }) => value !== undefined);
      const placed = (place) =>
        Object.fromEntries(given.filter((each) => each.in === place).map(({ name, value }) => [name, String(value)]));
      const reply = await context.app.request(
        path.replace(/\{(\w+)\}/g, (_, name) => placed('path')[name]),
        {
          method: method.toUpperCase(),
          params: placed('query'),
          headers: { ...placed('header'), accept: 'application/json, text/event-stream' },
          body: body ?? requestBody?.content['application/json'].example,
          key,
        },
      );
      const where = `${method} ${path}: ${reply.status}`;
      const promised = responses[reply.status];
      expect(promised, where).toBeDefined();
      const type = reply.headers.get('content-type')?.split(';')[0];
      if (promised.content) expect(Object.keys(promised.content), where).toContain(type);
      if (type === 'application/json') expect(problems(promised.content[type].schema, reply.body), where).toEqual([]);
      return reply;
    }
    const find = (id) => operations().find(({ operationId }) => operationId === id);

    beforeAll(async () => {
      document = await context.app.get('/openapi.json');
      paths = closed(new Validator().resolveRefs({ specification: structuredClone(document) }).paths);
    });

    test('it is valid OpenAPI 3.1, and has every operation once', async () => {
      const validator = new Validator();
      expect([await validator.validate(structuredClone(document)), validator.version]).toEqual([
        { valid: true },
        '3.1',
      ]);
      const listed = operations().map(({ method, path }) => `${method.toUpperCase()} ${path}`);
      const served = OPERATIONS.flatMap(({ rest }) => rest.methods.map((method) => `${method} ${rest.path}`));
      expect(listed).toEqual([
        ...served,
        'POST /a2a',
        'POST /mcp',
        'GET /health',
        'GET /coverage.json',
        'GET /fonts/{fontstack}/{range}.pbf',
        'GET /sprites/{file}',
        'GET /maplibre/{file}',
        'GET /registry/agents',
      ]);
      expect(new Set(operations().map(({ operationId }) => operationId)).size).toBe(listed.length);
    });

    test("each endpoint's examples fit its schemas and run, and its real replies match", async () => {
      for (const operation of operations()) {
        for (const { schema, example, required, name } of operation.parameters ?? []) {
          if (required || example !== undefined) expect(problems(schema, example), name).toEqual([]);
        }
        const { schema, example, examples } = operation.requestBody?.content['application/json'] ?? {};
        for (const body of examples ? Object.values(examples).map(({ value }) => value) : [example]) {
          if (schema) expect(problems(schema, body), operation.operationId).toEqual([]);
          const reply = await call(operation, { body });
          expect(reply.status, operation.operationId).toBe(200);
          expect(JSON.stringify(reply.body), operation.operationId).not.toMatch(/^\[\]$|"isError"|"error":\{/);
        }
        if (operation.security?.length !== 0) expect((await call(operation, { key: null })).status).toBe(401);
      }
    });

    test('the examples of replies fit their schemas', () => {
      const { schemas, responses } = closed(
        new Validator().resolveRefs({ specification: structuredClone(document) }).components,
      );
      for (const schema of Object.values(schemas))
        for (const example of schema.examples ?? []) expect(problems(schema, example)).toEqual([]);
      for (const { content } of Object.values(responses))
        expect(problems(schemas.Error, content['application/json'].example)).toEqual([]);
    });

    test.each([
      ['geocode_search', { values: { q: '5-123 Main St, Sampleton xyzzy' } }, 200],
      ['geocode_search', { values: { limit: 'ten' } }, 400],
      ['geocode_search', { values: { country: 'FR' } }, 422],
      ['route_post', { body: { ...TRIP, steps: true, mode: 'truck' } }, 200],
      ['route_post', { body: { ...TRIP, to: [-123.1, 49.28] } }, 422],
      ['route_post', { body: { pad: 'x'.repeat(1_100_000) } }, 413],
      ['matrix', { body: { origins: [TRIP.from], destinations: [TRIP.to, [-123.1, 49.28]] } }, 200],
      ['identify', { values: { at: [-85, 54], geometry: true } }, 200],
      ['data_query', { values: { limit: 1 } }, 200],
      ['layer_tile', { values: { z: 14, x: 0, y: 0 } }, 204],
      ['map_style', { values: { style: 'sepia' } }, 404],
      ['get_layer', { values: { id: 'volcanoes' } }, 404],
      ['a2a', { body: { jsonrpc: '2.0', id: 1, method: 'GetTask', params: { id: 't' } } }, 200],
      ['registry_agents', { values: { tags: [...'abcdefghijklmnopqrstuvwxyz'] } }, 400],
    ])('%s matches it in fuller replies and in refusals (%#)', async (id, options, status) => {
      expect((await call(find(id), options)).status).toBe(status);
    });

    test('a client generated from it type-checks and works', async () => {
      const folder = temporaryFolder();
      const { files } = await generateApi({
        spec: structuredClone(document),
        output: false,
        silent: true,
        singleHttpClient: false,
      });
      writeFileSync(join(folder, 'api.mts'), files[0].fileContent.replace('// @ts-nocheck', ''));
      writeFileSync(
        join(folder, 'use.mts'),
        `import { Api } from './api.mts';
        const api = new Api({ securityWorker: () => ({ headers: { 'X-API-Key': '${context.app.key}' } }) });
        const [home] = (await api.geocode.geocodeSearch({ q: '123 Main St, Sampleton', focus: [-85, 54], layers: ['address'] })).data;
        const route = (await api.route.routePost({ from: [home.lng, home.lat], to: [-85, 54], mode: 'bicycle' })).data;
        const areas = (await api.identify.identify({ at: [home.lng, home.lat] })).data.results;
        const layer = (await api.layers.getLayer('parks')).data;
        // @ts-expect-error: the types know the modes
        const refusal = await api.route.route({ from: [-85, 54], to: [-85, 54], mode: 'canoe' }).catch(({ error }) => error.code);
        console.log(JSON.stringify([home.name, route.distanceMeters > 200, areas.map(({ name }) => name), layer.id, refusal]));`,
      );
      const tool = (path, ...args) =>
        launch(process.execPath, [join(ROOT, 'node_modules', path), ...args, 'use.mts'], { cwd: folder }).done;
      const checked = await tool(
        'typescript/bin/tsc',
        '--noEmit',
        '--strict',
        '--module',
        'nodenext',
        '--allowImportingTsExtensions',
      );
      expect([checked.code, checked.stdout]).toEqual([0, '']);
      const { stdout, stderr } = await tool('tsx/dist/cli.mjs');
      expect(JSON.parse(stdout || 'null'), stderr).toEqual([
        '123 Main Street, Sampleton',
        true,
        ['Sampleton', 'Ontario'],
        'parks',
        'bad_request',
      ]);
    });
  });
}
