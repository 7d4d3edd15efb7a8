import type { Scope } from '@/lib/accounts/key-settings';
import type { NewKey } from '@/lib/accounts/keys';
import type { Street } from '@/lib/discovery/example-street';

export interface Target {
  apiUrl: string;
  street: Street;
}

export interface Snippet {
  name: string;
  code: string;
  /** The settings file that it goes in, if it is not run. */
  file?: string;
}

/** A first call that the key's scopes allow. */
export function firstCall(
  { scopes: [scope = 'geocode'] }: NewKey,
  { apiUrl, street: [from, to] }: Target,
): { url: string; skill?: object } {
  const calls: Record<Scope, { path: string; skill?: object }> = {
    geocode: { path: '/geocode/search?q=Iqaluit', skill: { skill: 'geocode_search', query: 'Iqaluit' } },
    route: { path: `/route?from=${from}&to=${to}`, skill: { skill: 'route', from, to } },
    data: { path: '/layers', skill: { skill: 'list_layers' } },
    maps: { path: '/styles/base.json' },
  };
  return { url: `${apiUrl}${calls[scope].path}`, skill: calls[scope].skill };
}

const json = (value: object): string => JSON.stringify(value, null, 2);
const command = (...lines: (string | undefined)[]): string => lines.filter(Boolean).join(' \\\n  ');

function mcpSnippets(url: string, Authorization: string): Snippet[] {
  const headers = { Authorization };
  // Claude Desktop starts only local servers, and some systems cut its arguments at a space.
  const bridge = [
    '-y',
    'mcp-remote',
    url,
    ...(url.startsWith('http:') ? ['--allow-http'] : []),
    '--header',
    `Authorization:\${AUTH}`,
  ];
  return [
    {
      name: 'Claude Code',
      code: command(`claude mcp add --transport http unmap ${url}`, `--header "Authorization: ${Authorization}"`),
    },
    {
      name: 'Claude Desktop',
      file: 'claude_desktop_config.json',
      code: json({ mcpServers: { unmap: { command: 'npx', args: bridge, env: { AUTH: Authorization } } } }),
    },
    { name: 'Cursor', file: '~/.cursor/mcp.json', code: json({ mcpServers: { unmap: { url, headers } } }) },
    { name: 'VS Code', file: 'mcp.json', code: json({ servers: { unmap: { type: 'http', url, headers } } }) },
    {
      name: 'Codex',
      file: '~/.codex/config.toml',
      code: `[mcp_servers.unmap]\nurl = "${url}"\nhttp_headers = { Authorization = "${Authorization}" }`,
    },
  ];
}

/** Each kind of snippet that works with this key, with its variants. */
export function snippetsFor(made: NewKey, target: Target): Map<string, Snippet[]> {
  const { url, skill } = firstCall(made, target);
  const bearer = `Bearer ${made.key}`;
  const header = `-H "Authorization: ${bearer}"`;
  const origin = made.origins[0]?.replace('*', 'www');
  const script = `const response = await fetch('${url}', {\n  headers: { Authorization: '${bearer}' },\n});\nconsole.log(await response.json());`;
  const one = (name: string, code: string): [string, Snippet[]] => [name, [{ name, code }]];
  const kinds = new Map([
    one('curl', command(`curl "${url}"`, header, origin && `-H "Origin: ${origin}"`)),
    one('JavaScript', script),
  ]);
  // Agents have no origin, and no skill draws a map.
  if (origin || !skill) return kinds;
  const message = `{"messageId": "1", "role": "ROLE_USER",\n      "parts": [{"data": ${JSON.stringify(skill)}}]}`;
  const body = `-d '{"jsonrpc": "2.0", "id": 1, "method": "SendMessage",\n    "params": {"message": ${message}}}'`;
  return kinds
    .set(
      ...one(
        'A2A',
        command(
          `curl "${target.apiUrl}/a2a"`,
          header,
          '-H "Content-Type: application/json" -H "A2A-Version: 1.0"',
          body,
        ),
      ),
    )
    .set('MCP', mcpSnippets(`${target.apiUrl}/mcp`, bearer));
}
