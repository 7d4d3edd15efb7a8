import { z } from 'zod';
import { webUrl } from '@/lib/discovery/card-schema';
import type { Query } from '@/lib/discovery/match';
import { OperatorError } from '@/lib/errors';
import { isObject } from '@/lib/json';
import { PATHS } from '@/lib/well-known';

export interface RegistryHit {
  name?: string;
  cardUrl?: string;
  skillId?: string;
  matchedTags?: string[];
  stale?: boolean;
  /** The registry's copy. */
  card?: unknown;
}

const hitSchema = z.object({
  name: z.string().optional().catch(undefined),
  // Never a file: a registry must not make this client read its own disk.
  cardUrl: webUrl.optional().catch(undefined),
  skillId: z.string().optional().catch(undefined),
  matchedTags: z.array(z.string()).optional().catch(undefined),
  stale: z.boolean().optional().catch(undefined),
  card: z.unknown().optional(),
});

/** A bare origin means our own API's path there. */
export function searchUrl(registry: string, { tags, skill, provider }: Query): string {
  const url = new URL(registry);
  if (/^\/(?:registry\/?)?$/.test(url.pathname)) url.pathname = PATHS.registry;
  for (const [name, value] of Object.entries({ tags: tags.join(','), skill, provider }))
    if (value) url.searchParams.set(name, value);
  return url.href;
}

/** No registry API is standard, so this takes a list of pointers or of whole cards, bare or under `hits` or `agents`. */
export function readHits(json: unknown): RegistryHit[] {
  const list = isObject(json) ? (json.hits ?? json.agents) : json;
  if (!Array.isArray(list)) throw new OperatorError('it is not a registry: its reply has no list of hits');
  return list.filter(isObject).map((item) => {
    const hit = hitSchema.parse(item);
    return { ...hit, card: hit.card ?? ('supportedInterfaces' in item ? item : undefined) };
  });
}
