import type { AgentCard, AgentSkill } from './card-schema';

/** What someone is looking for. Case does not matter. */
export interface Query {
  tags: string[];
  /** A skill's id or name. */
  skill?: string;
  /** Part of the provider's name or URL. */
  provider?: string;
}

export interface Match {
  skill: AgentSkill;
  matchedTags: string[];
}

const fold = (text: string): string => text.normalize('NFC').trim().toLowerCase();

/** Tags may be repeated, joined with commas, or both. */
export function readTags(lists: string[]): string[] {
  return [...new Set(lists.flatMap((list) => list.split(',')).map(fold))].filter(Boolean);
}

export function isFromProvider({ provider }: AgentCard, wanted: string | undefined): boolean {
  return !wanted || [provider?.organization, provider?.url].some((text) => text && fold(text).includes(fold(wanted)));
}

/** The card's first skill with the most of the tags. Nothing if tags were asked for and it has none of them. */
export function bestMatch(card: AgentCard, { tags, skill: wanted, provider }: Query): Match | undefined {
  if (!isFromProvider(card, provider)) return undefined;
  return card.skills
    .filter(({ id, name }) => !wanted || [id, name].map(fold).includes(fold(wanted)))
    .map((skill) => ({ skill, matchedTags: tags.filter((tag) => skill.tags.some((own) => fold(own) === tag)) }))
    .filter(({ matchedTags }) => tags.length === 0 || matchedTags.length > 0)
    .sort((a, b) => b.matchedTags.length - a.matchedTags.length)[0];
}
