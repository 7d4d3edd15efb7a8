// The small documents that say where the others are.
import { VERSION } from '@/lib/version';
import { type Origins, PATHS } from '@/lib/well-known';

export const MEDIA_TYPES = {
  apiCatalog: 'application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"',
  aiCatalog: 'application/ai-catalog+json',
  serverCard: 'application/mcp-server-card+json',
  keySet: 'application/jwk-set+json',
  markdown: 'text/markdown; charset=utf-8',
};

/** MCP's server card allows 100 characters. */
export const SUMMARY = 'Geocoding, routing, boundary data and maps for Canada.';

/** An IPv6 address has characters that no identifier allows. */
const domainOf = (origin: string): string => new URL(origin).hostname.replace(/[^a-z\d.-]/g, '');

/** RFC 9727. */
export function apiCatalog({ siteUrl, apiUrl }: Origins): object {
  const json = (href: string, title: string, type = 'application/json'): object => ({ href, type, title });
  return {
    linkset: [
      { anchor: `${siteUrl}${PATHS.apiCatalog}`, item: [{ href: apiUrl, title: 'unmap' }] },
      {
        anchor: apiUrl,
        'service-desc': [
          json(`${apiUrl}${PATHS.openApi}`, 'OpenAPI'),
          json(`${apiUrl}${PATHS.agentCard}`, 'A2A Agent Card'),
          json(`${apiUrl}${PATHS.serverCard}`, 'MCP server card', MEDIA_TYPES.serverCard),
        ],
        'service-doc': [
          { href: `${siteUrl}/docs`, type: 'text/html', hreflang: ['en'], title: 'Manual' },
          { href: `${siteUrl}/fr/docs`, type: 'text/html', hreflang: ['fr'], title: 'Manuel' },
          { href: `${apiUrl}${PATHS.auth}`, type: 'text/markdown', title: 'How to get and use a key' },
        ],
        'service-meta': [
          json(`${apiUrl}${PATHS.protectedResource}`, 'Protected resource metadata'),
          json(`${siteUrl}${PATHS.skillsIndex}`, 'Agent skills'),
          json(`${siteUrl}${PATHS.aiCatalog}`, 'AI catalog', MEDIA_TYPES.aiCatalog),
          json(`${apiUrl}${PATHS.registry}`, 'Agent registry'),
          json(`${apiUrl}/coverage.json`, 'Coverage'),
        ],
        status: [json(`${apiUrl}/health`, 'Health')],
      },
    ],
  };
}

export function aiCatalog({ siteUrl, apiUrl }: Origins): object {
  const entry = (namespace: string, displayName: string, type: string, path: string): object => ({
    identifier: `urn:air:${domainOf(siteUrl)}:${namespace}:unmap`,
    displayName,
    description: SUMMARY,
    type,
    url: `${apiUrl}${path}`,
  });
  return {
    specVersion: '1.0',
    entries: [
      entry('mcp', 'unmap over MCP', MEDIA_TYPES.serverCard, PATHS.serverCard),
      entry('a2a', 'unmap over A2A', 'application/a2a-agent-card+json', PATHS.agentCard),
    ],
  };
}

/** SEP-2127. */
export function serverCard({ siteUrl, apiUrl }: Origins, supportedProtocolVersions: string[]): object {
  const key = {
    name: 'Authorization',
    description: `"Bearer", a space, then an API key. To get one, read ${apiUrl}${PATHS.auth}`,
    isRequired: true,
    isSecret: true,
  };
  return {
    $schema: 'https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json',
    name: `${domainOf(siteUrl).split('.').reverse().join('.')}/unmap`,
    title: 'unmap',
    version: VERSION,
    description: SUMMARY,
    websiteUrl: `${siteUrl}/docs/agents/mcp`,
    remotes: [{ type: 'streamable-http', url: `${apiUrl}/mcp`, headers: [key], supportedProtocolVersions }],
  };
}

/** RFC 9728. People issue keys, so it names no authorization server. */
export function protectedResource({ apiUrl }: Origins, resource: string): object {
  return {
    resource,
    resource_name: 'unmap',
    resource_documentation: `${apiUrl}${PATHS.auth}`,
    bearer_methods_supported: ['header'],
  };
}
