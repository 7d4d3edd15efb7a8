import { randomUUID } from 'node:crypto';
import { Message } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

/** The official A2A client, which finds the endpoint through the Agent Card. */
export async function a2aClient({ url, key }) {
  const client = await new ClientFactory().createFromUrl(url);
  const send = async (parts) => {
    const message = Message.fromJSON({ messageId: randomUUID(), role: 'ROLE_USER', parts });
    return Message.toJSON(
      await client.sendMessage({ message }, { serviceParameters: { Authorization: `Bearer ${key}` } }),
    );
  };
  return {
    send,
    async call(skill, args) {
      const { parts, metadata } = await send([{ data: { skill, ...args } }]);
      return { text: parts[0].text, result: parts[1]?.data, isError: metadata?.isError === true };
    },
  };
}

/** The official MCP client, speaking the 2026 revision or a 2025 one. */
export async function mcpClient({ url, key }, era) {
  const client = new Client(
    { name: 'unmap-tests', version: '1' },
    era === 2026 ? { versionNegotiation: { mode: 'auto' } } : {},
  );
  const requestInit = { headers: { Authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
  // Once it has the list, the client checks each result against its output schema.
  const { tools } = await client.listTools();
  return {
    client,
    tools,
    async call(name, args) {
      const { content, structuredContent, isError } = await client.callTool({ name, arguments: args });
      return { text: content[0].text, result: structuredContent?.result, isError: isError === true };
    },
  };
}

// Written out from the API contract, so that a mistake in the operations table cannot hide itself.
const REST_TWINS = {
  geocode_search: ['/geocode/search', { query: 'q', near: 'focus', language: 'lang' }],
  geocode_reverse: ['/geocode/reverse', { coordinate: 'near', language: 'lang' }],
  geocode_nearby: ['/geocode/nearby', { categories: 'category', language: 'lang' }],
  route: ['/route', { language: 'lang' }],
  isochrone: ['/isochrone', { center: 'near' }],
  identify: ['/identify', { coordinate: 'at' }],
  data_query: ['/data/query', {}],
  list_layers: ['/layers', {}],
};

export const SKILL_NAMES = Object.keys(REST_TWINS);

export function restTwin(skill, args) {
  const [path, names] = REST_TWINS[skill];
  return {
    path,
    params: Object.fromEntries(Object.entries(args).map(([name, value]) => [names[name] ?? name, String(value)])),
  };
}

/** Returns a function that makes one call through REST, A2A and both eras of MCP. */
export async function everyEnvelope(deployment) {
  const agents = await Promise.all([a2aClient(deployment), mcpClient(deployment, 2025), mcpClient(deployment, 2026)]);
  return async (skill, args) => {
    const { path, params } = restTwin(skill, args);
    return {
      rest: await deployment.request(path, { params }),
      agents: await Promise.all(agents.map((agent) => agent.call(skill, args))),
    };
  };
}
