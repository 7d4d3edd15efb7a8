// One call, written out for each way of making it. The API reference and the playground both show these.

/** What it takes to write a call of an operation. */
export interface Endpoint {
  name: string;
  path: string;
  method: 'GET' | 'POST';
  /** REST's own name for an argument, where it has one. */
  names: Record<string, string>;
}

export type Arguments = Record<string, unknown>;

const AUTHORIZATION = '-H "Authorization: Bearer $KEY"';
const JSON_BODY = '-H "Content-Type: application/json"';

const shellQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** A REST call's path and query, and the arguments that are left for a body. */
export function restCall({ path, method, names }: Endpoint, args: Arguments): { target: string; body?: Arguments } {
  const given = Object.entries(args).flatMap(([name, value]) =>
    value === undefined ? [] : [[names[name] ?? name, value] as const],
  );
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(args[name])));
  const rest = given.filter(([name]) => !path.includes(`{${name}}`));
  if (method === 'POST') return { target: filled, body: Object.fromEntries(rest) };
  const query = String(new URLSearchParams(rest.map(([name, value]) => [name, String(value)]))).replaceAll('%2C', ',');
  return { target: query ? `${filled}?${query}` : filled };
}

function post(url: string, body: object, ...headers: string[]): string {
  return [`curl ${url}`, AUTHORIZATION, JSON_BODY, ...headers, `-d ${shellQuoted(JSON.stringify(body))}`].join(
    ' \\\n  ',
  );
}

export function restCommand(apiUrl: string, endpoint: Endpoint, args: Arguments): string {
  const { target, body } = restCall(endpoint, args);
  return body ? post(apiUrl + target, body) : `curl ${AUTHORIZATION} \\\n  "${apiUrl}${target}"`;
}

export function a2aCommand(apiUrl: string, { name }: Endpoint, args: Arguments): string {
  const message = { messageId: '1', role: 'ROLE_USER', parts: [{ data: { skill: name, ...args } }] };
  return post(`${apiUrl}/a2a`, { jsonrpc: '2.0', id: 1, method: 'SendMessage', params: { message } });
}

export function mcpCommand(apiUrl: string, { name }: Endpoint, args: Arguments): string {
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } };
  return post(`${apiUrl}/mcp`, call, '-H "Accept: application/json, text/event-stream"');
}
