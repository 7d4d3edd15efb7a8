// The endpoints that need no key, and so are not in the operations table.
import { z } from 'zod';
import { coverageSchema } from '@/lib/db/coverage';
import { registryReplySchema } from '@/lib/discovery/registry/search';
import { PATHS } from '@/lib/well-known';
import { headerRefs, NOT_MODIFIED, refusalRefs } from './responses';
import { jsonContent, jsonSchemaOf } from './schemas';

const healthSchema = z.object({
  status: z.enum(['ok', 'unavailable']),
  version: z.string(),
  geocoding: z.enum(['ready', 'down']),
  routing: z.enum(['ready', 'unavailable', 'down']),
});

export type Health = z.infer<typeof healthSchema>;

const reply = (description: string, schema: z.ZodType): object => ({
  description,
  content: jsonContent(jsonSchemaOf(schema, 'output')),
});

const revalidated = (description: string, schema: z.ZodType): object => ({
  200: { ...reply(description, schema), headers: headerRefs('ETag') },
  ...NOT_MODIFIED,
  ...refusalRefs([502, 503]),
});

/** A file that styles link to, given its media types and an example of each segment of its path. */
function mapFile(operationId: string, summary: string, types: string[], segments: Record<string, string>): object {
  const content = Object.fromEntries(types.map((type) => [type, {}]));
  return {
    operationId,
    summary,
    tags: ['maps'],
    parameters: Object.entries(segments).map(([name, example]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
      example,
    })),
    responses: {
      200: { description: 'The file', headers: headerRefs('ETag'), content },
      ...NOT_MODIFIED,
      ...refusalRefs([404]),
    },
  };
}

export function keylessPaths(): object {
  const get = (operation: object): object => ({ get: { tags: ['deployment'], security: [], ...operation } });
  const text = { type: 'string' };
  return {
    '/health': get({
      operationId: 'health',
      summary: 'Check that the service is ready',
      responses: {
        200: reply('Everything that has data is ready', healthSchema),
        503: reply('Something is not ready', healthSchema),
      },
    }),
    '/coverage.json': get({
      operationId: 'coverage',
      summary: 'List what is loaded, where, how old it is and under which licence',
      responses: revalidated('The datasets', z.object({ country: z.string(), datasets: z.array(coverageSchema) })),
    }),
    '/fonts/{fontstack}/{range}.pbf': get(
      mapFile('font', 'Get a range of glyphs', ['application/x-protobuf'], {
        fontstack: 'Noto Sans Regular',
        range: '0-255',
      }),
    ),
    '/sprites/{file}': get(
      mapFile('sprite', "Get a style's icons, or their index", ['image/png', 'application/json'], {
        file: 'base-light.png',
      }),
    ),
    '/maplibre/{file}': get(
      mapFile('maplibre', 'Get MapLibre GL JS, or its style sheet', ['text/javascript', 'text/css'], {
        file: 'maplibre-gl.css',
      }),
    ),
    [PATHS.registry]: get({
      operationId: 'registry_agents',
      summary: 'Search the agents that the operator has listed',
      description: 'A2A defines no registry API, so this one is our own. It always lists this deployment.',
      parameters: [
        {
          name: 'tags',
          in: 'query',
          description: 'Agents with a skill that has any of these; those with the most come first',
          schema: { type: 'array', items: text },
          style: 'form',
          explode: false,
          example: ['routing', 'truck'],
        },
        { name: 'skill', in: 'query', description: "A skill's id or name", schema: text },
        { name: 'provider', in: 'query', description: "Part of the provider's name or URL", schema: text },
      ],
      responses: { ...revalidated('The agents that match', registryReplySchema), ...refusalRefs([400]) },
    }),
  };
}
