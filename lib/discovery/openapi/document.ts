import { SUMMARY } from '@/lib/discovery/catalogs';
import type { Street } from '@/lib/discovery/example-street';
import type { Service } from '@/lib/operations/operation';
import { OPERATIONS } from '@/lib/operations/table';
import { VERSION } from '@/lib/version';
import { type Origins, PATHS } from '@/lib/well-known';
import { envelopePaths, skillCallSchema } from './envelopes';
import { keylessPaths } from './keyless';
import { errorSchema, HEADERS, refusalResponses } from './responses';
import { pathItem } from './rest';
import { namedSchemas } from './schemas';

const TAGS: Record<Service | 'agents' | 'deployment', string> = {
  geocode: 'From words to points, and back',
  route: 'Routes, travel times and traces',
  data: 'Boundaries and other data layers',
  maps: 'Vector tiles and styles',
  other: 'Your own account',
  agents: 'The skills, over A2A and MCP',
  deployment: 'What this deployment has. These need no key',
};

export function openApiDocument(origins: Origins, street: Street): object {
  const { siteUrl, apiUrl } = origins;
  return {
    openapi: '3.1.0',
    info: {
      title: 'unmap',
      version: VERSION,
      summary: SUMMARY,
      description: [
        'Points are WGS84, longitude first. Lists in a query are joined with commas.',
        `A person makes a key and hands it over: see [auth.md](${apiUrl}${PATHS.auth}).`,
        `The skills on the [Agent Card](${apiUrl}${PATHS.agentCard}) are called through \`/a2a\` or \`/mcp\`.`,
      ].join('\n\n'),
      license: { name: 'MIT', identifier: 'MIT' },
    },
    externalDocs: { description: 'The manual', url: `${siteUrl}/docs` },
    servers: [{ url: apiUrl }],
    security: [{ bearer: [] }, { apiKey: [] }, { queryKey: [] }],
    tags: Object.entries(TAGS).map(([name, description]) => ({ name, description })),
    paths: {
      ...Object.fromEntries(OPERATIONS.map((operation) => [operation.rest.path, pathItem(operation, street)])),
      ...envelopePaths(street),
      ...keylessPaths(),
    },
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        apiKey: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
        queryKey: { type: 'apiKey', in: 'query', name: 'key', description: 'For maps. It tends to end up in logs' },
      },
      schemas: { ...namedSchemas(), SkillCall: skillCallSchema(), Error: errorSchema },
      responses: refusalResponses(origins),
      headers: HEADERS,
    },
  };
}
