import { z } from 'zod';
import { unique } from '@/lib/collections';
import { Problem } from '@/lib/problems';
import { LONGEST_KEY_NAME, MOST_ORIGINS, SCOPES } from './limits';
import { parseOrigin } from './origins';
import { DAY_MS } from './periods';

export type Scope = (typeof SCOPES)[number];

/** What its owner may choose for a key. An empty list restricts nothing. */
export interface KeySettings {
  name: string;
  scopes: Scope[];
  origins: string[];
  expiresAt: Date | null;
}

export const UNRESTRICTED: Omit<KeySettings, 'name'> = { scopes: [], origins: [], expiresAt: null };

/** The settings as a person writes them. */
export const keyFormSchema = z.object({
  name: z.string(),
  scopes: z.array(z.string()).optional(),
  origins: z.array(z.string()).default([]),
  /** The last day on which it works. */
  expires: z.string().optional(),
});

function parseScopes(names: string[] | undefined): Scope[] {
  if (!names) return [];
  const scopes = SCOPES.filter((scope) => names.includes(scope));
  if (scopes.length === 0 || scopes.length < unique(names).length)
    throw new Problem('bad_scopes', `The scopes must be one or more of ${SCOPES.join(', ')}.`);
  return scopes;
}

function parseExpiry(lastDay: string | undefined): Date | null {
  if (!lastDay) return null;
  const end = z.iso.date().safeParse(lastDay).success ? Date.parse(lastDay) + DAY_MS : 0;
  if (end > Date.now() && lastDay < '9999') return new Date(end);
  throw new Problem('bad_expiry', 'The last day must be today or later, written like 2030-12-31.');
}

export function parseKeySettings({ name, scopes, origins, expires }: z.infer<typeof keyFormSchema>): KeySettings {
  if (name.length > LONGEST_KEY_NAME || /\p{Cc}/u.test(name))
    throw new Problem('bad_name', `A key's name is one line of up to ${LONGEST_KEY_NAME} characters.`);
  if (origins.length > MOST_ORIGINS) throw new Problem('too_many_origins', `A key may have ${MOST_ORIGINS} origins.`);
  return {
    name: name.trim().toWellFormed(),
    scopes: parseScopes(scopes),
    origins: unique(origins.map(parseOrigin)),
    expiresAt: parseExpiry(expires),
  };
}
