import { z } from 'zod';
import type { AgentCard } from '@/lib/discovery/card-schema';
import { bestMatch, type Query } from '@/lib/discovery/match';

export interface Entry {
  cardUrl: string;
  card: AgentCard;
  /** The card as its agent published it, which is what its signature covers. */
  published: unknown;
  /** Absent for this deployment, whose card is never a copy. */
  fetchedAt?: Date;
  failure?: string;
}

export const registryReplySchema = z.object({
  hits: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      provider: z.string().optional(),
      cardUrl: z.string().describe('Where the live card is'),
      skillId: z.string().describe('The skill that fits best'),
      matchedTags: z.array(z.string()),
      stale: z.boolean().describe('The latest refresh failed, so this is the last good card'),
      fetchedAt: z.string().optional().describe('When the copy was made; absent for this deployment'),
      card: z.unknown().describe("The registry's copy of the Agent Card"),
    }),
  ),
});

/** The agents with the most of the tags come first, and among equals those that are not stale. */
export function searchRegistry(entries: Entry[], query: Query): z.infer<typeof registryReplySchema> {
  const hits = entries.flatMap(({ cardUrl, card, published, fetchedAt, failure }) => {
    const match = bestMatch(card, query);
    if (!match) return [];
    return {
      name: card.name,
      description: card.description,
      provider: card.provider?.organization,
      cardUrl,
      skillId: match.skill.id,
      matchedTags: match.matchedTags,
      stale: failure !== undefined,
      fetchedAt: fetchedAt?.toISOString(),
      card: published,
    };
  });
  return {
    hits: hits.sort((a, b) => b.matchedTags.length - a.matchedTags.length || Number(a.stale) - Number(b.stale)),
  };
}
