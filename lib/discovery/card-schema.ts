// An A2A 1.0 Agent Card. Unknown fields are ignored, and a null is a field that was left out.
import canonicalize from 'canonicalize';
import { z } from 'zod';
import { messageOf, OperatorError } from '@/lib/errors';
import { isObject } from '@/lib/json';

const MOST_PROBLEMS = 12;

const name = z.string().min(1);
const note = z.string().nullish();
const flag = z.boolean().nullish();
const names = z.array(z.string());
const struct = z.record(z.string(), z.unknown());

const requirements = z.array(
  z.object({ schemes: z.record(z.string(), z.object({ list: names.nullish() })).nullish() }),
);

const securityScheme = z
  .object({
    apiKeySecurityScheme: z
      .object({ description: note, location: z.enum(['header', 'query', 'cookie']), name })
      .nullish(),
    httpAuthSecurityScheme: z.object({ description: note, scheme: name, bearerFormat: note }).nullish(),
    oauth2SecurityScheme: z.object({ description: note, flows: struct, oauth2MetadataUrl: note }).nullish(),
    openIdConnectSecurityScheme: z.object({ description: note, openIdConnectUrl: name }).nullish(),
    mtlsSecurityScheme: z.object({ description: note }).nullish(),
  })
  .refine(
    (scheme) => Object.values(scheme).filter(Boolean).length === 1,
    'must hold exactly one kind of scheme, such as httpAuthSecurityScheme or apiKeySecurityScheme',
  );

export const HTTP_BINDINGS = ['JSONRPC', 'HTTP+JSON'];

export const webUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL', abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, 'must not hold a user name or password');

const agentInterface = z
  .object({ url: name, protocolBinding: name, protocolVersion: name, tenant: note })
  // A gRPC address is a bare host and port.
  .refine(({ url, protocolBinding }) => !HTTP_BINDINGS.includes(protocolBinding) || webUrl.safeParse(url).success, {
    path: ['url'],
    error: 'must be an http or https URL, with no user name or password',
  });

const skill = z.object({
  id: name,
  name,
  description: z.string(),
  tags: names.min(1),
  examples: names.nullish(),
  inputModes: names.nullish(),
  outputModes: names.nullish(),
  securityRequirements: requirements.nullish(),
});

export const cardSchema = z.object({
  name,
  description: z.string(),
  version: name,
  provider: z.object({ organization: name, url: z.string() }).nullish(),
  documentationUrl: note,
  iconUrl: note,
  supportedInterfaces: z.array(agentInterface).min(1),
  capabilities: z.object({
    streaming: flag,
    pushNotifications: flag,
    extendedAgentCard: flag,
    extensions: z.array(z.object({ uri: note, description: note, required: flag, params: struct.nullish() })).nullish(),
  }),
  securitySchemes: z.record(z.string(), securityScheme).nullish(),
  securityRequirements: requirements.nullish(),
  defaultInputModes: names.min(1),
  defaultOutputModes: names.min(1),
  skills: z.array(skill).min(1),
  signatures: z.array(z.object({ protected: name, signature: name, header: struct.nullish() })).nullish(),
});

export type AgentCard = z.infer<typeof cardSchema>;
export type AgentSkill = z.infer<typeof skill>;
export type AgentInterface = z.infer<typeof agentInterface>;

/** The ways to authenticate, each as the schemes that it needs together. A skill's own replace its card's. */
export function securityChoices(card: AgentCard, { securityRequirements: own }: AgentSkill): string[][] {
  return (own?.length ? own : (card.securityRequirements ?? [])).map(({ schemes }) => Object.keys(schemes ?? {}));
}

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined || issue.input === null) return 'is required';
  if (issue.code === 'too_small') return 'must not be empty';
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code !== 'invalid_type') return undefined;
  const kinds: Record<string, string> = { string: 'a string', array: 'a list', boolean: 'true or false' };
  return `must be ${kinds[issue.expected] ?? 'an object'}`;
}

/** Refuses what is not a 1.0 card, with a line for each field that is wrong. */
export function readCard(json: unknown): AgentCard {
  if (!isObject(json)) throw new OperatorError('it is not an Agent Card: a card is a JSON object');
  try {
    // What has no canonical form cannot be signed, and would break the registry's reply for strict parsers.
    canonicalize(json);
    if (/(?<!\\)(?:\\\\)*\\ud[89a-f]/.test(JSON.stringify(json))) throw new Error('it has half of a character');
  } catch (error) {
    throw new OperatorError(`it is not valid I-JSON: ${messageOf(error)}`);
  }
  const parsed = cardSchema.safeParse(json, { error: wording });
  if (parsed.success) return parsed.data;
  if ('url' in json && !json.supportedInterfaces) {
    throw new OperatorError('it is an A2A 0.3 card: it has a top-level url, where 1.0 has supportedInterfaces');
  }
  const problems = parsed.error.issues.map(({ path, message }) => `${z.core.toDotPath(path)} ${message}`);
  const more = problems.length > MOST_PROBLEMS ? [`and ${problems.length - MOST_PROBLEMS} more`] : [];
  throw new OperatorError(
    `it is not a valid A2A 1.0 card: ${[...problems.slice(0, MOST_PROBLEMS), ...more].join('; ')}`,
  );
}
