import { type AgentCard, type AgentSkill, securityChoices } from '@/lib/discovery/card-schema';
import { OperatorError } from '@/lib/errors';

type Scheme = NonNullable<AgentCard['securitySchemes']>[string];

const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

function headerFor(scheme: Scheme | undefined, key: string): Record<string, string> | undefined {
  const {
    apiKeySecurityScheme: apiKey,
    httpAuthSecurityScheme: http,
    oauth2SecurityScheme,
    openIdConnectSecurityScheme,
  } = scheme ?? {};
  if (apiKey?.location === 'header' && HTTP_TOKEN.test(apiKey.name)) return { [apiKey.name]: key };
  if (apiKey?.location === 'cookie' && HTTP_TOKEN.test(apiKey.name)) return { cookie: `${apiKey.name}=${key}` };
  if (/^basic$/i.test(http?.scheme ?? '')) return { authorization: `Basic ${key.includes(':') ? btoa(key) : key}` };
  if (/^bearer$/i.test(http?.scheme ?? '') || oauth2SecurityScheme || openIdConnectSecurityScheme)
    return { authorization: `Bearer ${key}` };
  return undefined;
}

/** The header in which the card asks for a key. A key is never put in a URL, where it would be logged. */
export function credentialHeader(card: AgentCard, skill: AgentSkill, key: string): Record<string, string> {
  const schemes = new Map(Object.entries(card.securitySchemes ?? {}));
  const required = securityChoices(card, skill).filter((names) => names.length > 0);
  const choices = required.length > 0 ? required : [...schemes.keys()].map((name) => [name]);
  if (choices.length === 0) return { authorization: `Bearer ${key}` };
  for (const [name = '', ...others] of choices) {
    const header = others.length === 0 && headerFor(schemes.get(name), key);
    if (header) return header;
  }
  const asked = choices.map((names) => names.join(' and ')).join(', or ');
  throw new OperatorError(`it asks for ${asked}, and this client can send only one key, in a header`);
}
