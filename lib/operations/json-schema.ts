import { z } from 'zod';
import type { Skill } from './table';

type Json = z.core.util.JSONType;

export interface ObjectSchema {
  [keyword: string]: unknown;
  type: 'object';
  properties: Record<string, Json>;
  required: string[];
}

/** What every model provider's function calling accepts. */
const PLAIN_KEYWORDS = [
  'type',
  'description',
  'enum',
  'items',
  'properties',
  'required',
  'minimum',
  'maximum',
  'minItems',
  'maxItems',
];

function plainSchema(schema: z.ZodType, io: 'input' | 'output'): Json {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema }) {
      for (const keyword of Object.keys(jsonSchema)) if (!PLAIN_KEYWORDS.includes(keyword)) delete jsonSchema[keyword];
    },
  });
  return z.json().parse(json);
}

export function inputSchemaOf({ input, skill }: Skill): ObjectSchema {
  const fields = Object.entries<z.ZodType>(input.shape).filter(([name]) => !skill.unlisted?.includes(name));
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(([name, field]) => [name, plainSchema(field, 'input')])),
    required: fields
      .filter(([name, field]) => skill.required?.includes(name) || !field.safeParse(undefined).success)
      .map(([name]) => name),
  };
}

/** Clients of MCP's 2025 revisions need an object, so the result is wrapped. */
export function outputSchemaOf({ output }: Skill): ObjectSchema {
  return { type: 'object', properties: { result: plainSchema(output, 'output') }, required: ['result'] };
}
