import { z } from 'zod';
import { NAMED_SHAPES } from '@/lib/operations/shapes';

export type JsonSchema = z.core.JSONSchema.BaseSchema;

export const schemaRef = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });

/** `defining` is the one named shape to write out in full. */
export function jsonSchemaOf(
  schema: z.ZodType | z.core.$ZodType,
  io: 'input' | 'output',
  defining?: z.core.$ZodType,
): JsonSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      // A later release may add fields, which a client must not refuse.
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      const named = zodSchema === defining ? undefined : NAMED_SHAPES.get(zodSchema);
      if (!named) return;
      for (const keyword of Object.keys(jsonSchema)) delete jsonSchema[keyword];
      Object.assign(jsonSchema, schemaRef(named.name));
    },
  });
  return json;
}

export function namedSchemas(): Record<string, JsonSchema> {
  return Object.fromEntries(
    [...NAMED_SHAPES].map(([schema, { name, example }]) => [
      name,
      { ...jsonSchemaOf(schema, 'output', schema), ...(example !== undefined && { examples: [example] }) },
    ]),
  );
}

export const jsonContent = (schema: object, more: object = {}): object => ({ 'application/json': { schema, ...more } });
