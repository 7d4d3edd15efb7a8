import type { z } from 'zod';
import type { Street } from '@/lib/discovery/example-street';
import type { Arguments, Operation } from '@/lib/operations/operation';
import { headerRefs, METERED_HEADERS, NOT_MODIFIED, type RefusalStatus, refusalRefs } from './responses';
import { type JsonSchema, jsonContent, jsonSchemaOf } from './schemas';

/** Path segments that every deployment answers. */
const SEGMENT_EXAMPLES: Arguments = { id: 'provinces', style: 'base', z: 2, x: 1, y: 1 };

export interface Parameter {
  name: string;
  isRequired: boolean;
  isInPath: boolean;
  schema: JsonSchema;
  example: unknown;
}

export function parametersOf({ input, rest, skill }: Operation, street: Street): Parameter[] {
  const example = skill?.examples(street)[0] ?? rest.example?.(street) ?? {};
  const defaults = rest.defaults?.(new Headers()) ?? {};
  return Object.entries<z.ZodType>(input.shape).map(([argument, field]) => {
    const name = rest.names?.[argument] ?? argument;
    const isInPath = rest.path.includes(`{${name}}`);
    const leftOut = field.safeParse(undefined);
    return {
      name,
      isRequired: isInPath || !leftOut.success,
      isInPath,
      schema: { ...jsonSchemaOf(field, 'input'), default: defaults[argument] ?? leftOut.data },
      example: example[argument] ?? (isInPath ? SEGMENT_EXAMPLES[name] : undefined),
    };
  });
}

/** A query has room for a flat list, but not for a list of points or of polygons. */
export function fitsQuery({ schema: { items } }: Parameter): boolean {
  return !(typeof items === 'object' && 'type' in items && (items.type === 'array' || items.type === 'object'));
}

function urlParameter({ name, isRequired, isInPath, schema: { description, ...schema }, example }: Parameter): object {
  const commaJoined = schema.type === 'array' && { style: 'form', explode: false };
  return { name, in: isInPath ? 'path' : 'query', required: isRequired, description, schema, ...commaJoined, example };
}

function requestBody(fields: Parameter[]): object {
  const schema = {
    type: 'object',
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.filter(({ isRequired }) => isRequired).map(({ name }) => name),
  };
  const example = Object.fromEntries(fields.map(({ name, example }) => [name, example]));
  return { required: true, content: jsonContent(schema, { example }) };
}

function successes({ title, rest: { mediaType }, output }: Operation): object {
  if (!mediaType) {
    return {
      200: {
        description: title,
        headers: headerRefs(...METERED_HEADERS),
        content: jsonContent(jsonSchemaOf(output, 'output')),
      },
    };
  }
  const bytes = { type: 'string', format: 'binary', contentMediaType: mediaType };
  return {
    200: {
      description: title,
      headers: headerRefs(...METERED_HEADERS, 'ETag'),
      content: { [mediaType]: { schema: bytes } },
    },
    204: { description: 'There is nothing here' },
    ...NOT_MODIFIED,
  };
}

function refusals({ service }: Operation, method: string, parameters: Parameter[]): RefusalStatus[] {
  const statuses: RefusalStatus[] = [401, 403, 429, 502, 503];
  if (parameters.length > 0) statuses.push(400);
  if (parameters.some(({ isInPath }) => isInPath)) statuses.push(404);
  if (method === 'POST') statuses.push(413);
  if (service !== 'maps' && parameters.some(({ schema }) => schema.type === 'array')) statuses.push(422);
  return statuses;
}

export function pathItem(operation: Operation, street: Street): object {
  const { name, title, description, service, rest, skill } = operation;
  const parameters = parametersOf(operation, street);
  const methods = rest.methods.map((method, index) => {
    const inUrl = parameters.filter((parameter) => parameter.isInPath || (method === 'GET' && fitsQuery(parameter)));
    return [
      method.toLowerCase(),
      {
        operationId: index === 0 ? name : `${name}_${method.toLowerCase()}`,
        summary: title,
        description: skill ? `${description}\n\nAgents call it as the skill or tool \`${name}\`.` : description,
        tags: [service],
        parameters: inUrl.map(urlParameter),
        requestBody: method === 'POST' ? requestBody(parameters.filter(({ isInPath }) => !isInPath)) : undefined,
        responses: { ...successes(operation), ...refusalRefs(refusals(operation, method, parameters)) },
      },
    ];
  });
  return Object.fromEntries(methods);
}
