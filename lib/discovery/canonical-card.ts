// The bytes that a card's signature covers. The specification (§8.4.1) and the official SDKs disagree on them.
import canonicalize from 'canonicalize';
import { isObject } from '@/lib/json';
import type { AgentCard } from './card-schema';

/** Fields that are required or explicitly optional in a2a.proto, and so stay even at their default value. */
const ALWAYS_KEPT =
  /^(?:description|documentationUrl|iconUrl|skills|provider\.url|skills\.\d+\.description|capabilities\.(?:streaming|pushNotifications|extendedAgentCard))$/;
/** Maps, which are at their default when empty, unlike messages. */
const MAP = /^securitySchemes$|securityRequirements\.\d+\.schemes$/;
/** What is inside these is data, not fields. */
const OPAQUE = /^capabilities\.extensions\.\d+\.params$|\.flows\.\w+\.scopes$/;

const isEmpty = (value: unknown): boolean =>
  value === '' ||
  value === null ||
  value === undefined ||
  (typeof value === 'object' && Object.keys(value).length === 0);

function isDefault(value: unknown, path: string): boolean {
  if (value === null || value === undefined) return true;
  if (ALWAYS_KEPT.test(path) || (isObject(value) && !MAP.test(path))) return false;
  return value === false || isEmpty(value);
}

function withoutDefaults(value: unknown, path: string): unknown {
  if (Array.isArray(value)) return value.map((item, index) => withoutDefaults(item, `${path}.${index}`));
  if (!isObject(value) || OPAQUE.test(path)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, field]) => {
      const inner = path ? `${path}.${name}` : name;
      return inner === 'signatures' || isDefault(field, inner) ? [] : [[name, withoutDefaults(field, inner)]];
    }),
  );
}

function withoutEmpties(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmpties).filter((item) => !isEmpty(item));
  if (!isObject(value)) return value;
  const fields = Object.entries(value).map(([name, field]) => [name, withoutEmpties(field)]);
  return Object.fromEntries(fields.filter(([, field]) => !isEmpty(field)));
}

export function specificationForm(card: unknown): string {
  return canonicalize(withoutDefaults(card, '')) ?? '';
}

/** It also drops whatever is empty, and so leaves out security requirements that have no scopes. */
export function sdkForm(card: AgentCard): string {
  return canonicalize(withoutEmpties(withoutDefaults(card, ''))) ?? '';
}
