import { request } from 'node:http';
import { describe, expect, test } from 'vitest';
import { mcpClient, SKILL_NAMES } from '../../support/agents';

const listTools = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
const accept = { accept: 'application/json, text/event-stream' };

export function mcpSuite(context) {
  const post = (body, { headers, ...options } = {}) =>
    context.app.request('/mcp', { body, headers: { ...accept, ...headers }, ...options });

  describe('MCP', () => {
    test.each([[2025], [2026]])('a %i client gets the eight read-only tools, in plain JSON Schema', async (era) => {
      const { tools, client } = await mcpClient(context.app, era);
      expect(client.getNegotiatedProtocolVersion()).toMatch(String(era));
      expect(tools.map(({ name }) => name)).toEqual(SKILL_NAMES);
      expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
      expect(JSON.stringify(tools.map(({ inputSchema }) => inputSchema))).not.toMatch(
        /"(?:\$\w+|anyOf|oneOf|prefixItems|default|const)":/,
      );
      const { required, properties } = tools.find(({ name }) => name === 'route').inputSchema;
      expect(required).toEqual(['from', 'to']);
      expect(properties.via).toMatchObject({ type: 'array', items: { type: 'array', items: { type: 'number' } } });
      await expect(client.callTool({ name: 'teleport', arguments: {} })).rejects.toMatchObject({ code: -32602 });
    });

    test('a foreign Host is refused', async () => {
      const headers = { ...accept, host: 'rebound.example', authorization: `Bearer ${context.app.key}` };
      const reply = await new Promise((resolve) =>
        request(`${context.app.url}/mcp`, { method: 'POST', headers }, resolve).end(JSON.stringify(listTools)),
      );
      expect(reply.resume().statusCode).toBe(403);
    });

    test('a batch, a foreign origin, a key in the query and a GET are all refused', async () => {
      expect((await post([listTools, listTools])).status).toBe(400);
      expect((await post(listTools, { headers: { origin: 'https://elsewhere.example' } })).status).toBe(403);
      expect((await post(listTools, { key: null, params: { key: context.app.key } })).status).toBe(401);
      expect((await context.app.request('/mcp')).status).toBe(405);
    });
  });
}
