// The two endpoints through which agents call the skills.
import { z } from 'zod';
import type { Street } from '@/lib/discovery/example-street';
import { inputSchemaOf } from '@/lib/operations/json-schema';
import { SKILLS } from '@/lib/operations/table';
import { refusalRefs } from './responses';
import { type JsonSchema, jsonContent, jsonSchemaOf, schemaRef } from './schemas';

const SKILL_NAMES = SKILLS.map(({ name }) => name);
const HEADER_KEYS = [{ bearer: [] }, { apiKey: [] }];

const id = z.union([z.string(), z.number()]);
const anyObject = z.record(z.string(), z.unknown());
const rpcRequest = (params: z.ZodType): z.ZodType =>
  z.object({ jsonrpc: z.literal('2.0'), id: id.optional(), method: z.string(), params: params.optional() });
const rpcReply = (result: z.ZodType): z.ZodType =>
  z.object({
    jsonrpc: z.literal('2.0'),
    id: id.nullish(),
    result: result.optional(),
    error: z.object({ code: z.number(), message: z.string(), data: z.unknown().optional() }).optional(),
  });

const message = (role: string, data: z.ZodType): z.ZodObject =>
  z.object({
    messageId: z.string(),
    contextId: z.string().optional(),
    role: z.literal(role),
    parts: z.array(z.object({ text: z.string().optional(), data: data.optional(), mediaType: z.string().optional() })),
  });

const sent = message('ROLE_USER', z.unknown().meta({ allOf: [schemaRef('SkillCall')] }));
const answered = message('ROLE_AGENT', z.unknown()).extend({ metadata: z.object({ isError: z.boolean() }).optional() });

export function skillCallSchema(): object {
  return {
    description: "A skill's id, with its arguments beside it",
    oneOf: SKILLS.map((skill) => {
      const { properties, required } = inputSchemaOf(skill);
      const named: JsonSchema = { type: 'string', enum: [skill.name] };
      return {
        title: skill.title,
        type: 'object',
        properties: { skill: named, ...properties },
        required: ['skill', ...required],
      };
    }),
  };
}

function examples(street: Street, method: string, params: (skill: string, args: object) => object): object {
  return Object.fromEntries(
    SKILLS.map(({ name, title, skill }) => [
      name,
      {
        summary: title,
        value: { jsonrpc: '2.0', id: 1, method, params: params(name, skill.examples(street)[0] ?? {}) },
      },
    ]),
  );
}

export function envelopePaths(street: Street): object {
  const reply = (description: string, result: z.ZodType): object => ({
    description,
    content: jsonContent(jsonSchemaOf(rpcReply(result), 'output')),
  });
  const common = { tags: ['agents'], security: HEADER_KEYS };
  const refusals = refusalRefs([401, 403, 413, 429, 502, 503]);
  const accept = 'application/json, text/event-stream';
  return {
    '/a2a': {
      post: {
        ...common,
        operationId: 'a2a',
        summary: 'Call a skill over A2A 1.0',
        description: `Call \`SendMessage\` with one data part, \`{"skill": "<id>", ...arguments}\`. The skills are ${SKILL_NAMES.join(', ')}. The answer is a Message with an English summary, then the JSON of the skill's REST twin. A skill that fails gives only the text, and sets \`metadata.isError\`.`,
        parameters: [{ name: 'A2A-Version', in: 'header', schema: { type: 'string' }, example: '1.0' }],
        requestBody: {
          required: true,
          content: jsonContent(jsonSchemaOf(rpcRequest(z.object({ message: sent.optional() })), 'input'), {
            examples: examples(street, 'SendMessage', (skill, args) => ({
              message: { messageId: '1', role: 'ROLE_USER', parts: [{ data: { skill, ...args } }] },
            })),
          }),
        },
        responses: {
          200: reply(
            'The answer, or a JSON-RPC error for a malformed request',
            z.object({ message: answered.optional() }),
          ),
          204: { description: 'The request had no id, so nothing was run' },
          ...refusals,
        },
      },
    },
    '/mcp': {
      post: {
        ...common,
        operationId: 'mcp',
        summary: 'Call a tool over MCP',
        description: `Streamable HTTP, with no sessions and no batches. Send \`Accept: ${accept}\`. The tools are the skills, by the same names. Each gives the summary as text and the JSON as \`structuredContent.result\`, or sets \`isError\`. The examples are in the form of the 2025 revisions.`,
        requestBody: {
          required: true,
          content: jsonContent(jsonSchemaOf(rpcRequest(anyObject), 'input'), {
            examples: examples(street, 'tools/call', (name, args) => ({ name, arguments: args })),
          }),
        },
        responses: {
          200: reply('The result, or a JSON-RPC error', anyObject),
          202: { description: 'A notification was accepted' },
          '4XX': reply('A malformed request, a batch, an unknown method, or a foreign Origin or Host', anyObject),
          ...refusals,
        },
      },
    },
  };
}
