import { unique } from '@/lib/collections';
import { type AgentCard, type AgentInterface, HTTP_BINDINGS } from '@/lib/discovery/card-schema';
import { bestMatch, isFromProvider, type Match, type Query } from '@/lib/discovery/match';
import { OperatorError } from '@/lib/errors';
import { firstFew } from '@/lib/plural';

const MOST_LISTED = 20;

export interface Selection extends Match {
  preferredInterface: AgentInterface;
}

const listed = (items: string[]): string => firstFew(unique(items), MOST_LISTED);

function matchSkill(card: AgentCard, query: Query): Match {
  const { tags, skill, provider } = query;
  const match = bestMatch(card, query);
  if (match?.matchedTags.length === tags.length) return match;
  if (!isFromProvider(card, provider))
    throw new OperatorError(`its provider is ${card.provider?.organization ?? 'not named'}, not ${provider}`);
  const named = skill && bestMatch(card, { tags: [], skill })?.skill;
  if (skill && !named)
    throw new OperatorError(`it has no skill ${skill}; its skills are ${listed(card.skills.map(({ id }) => id))}`);
  if (named)
    throw new OperatorError(`its skill ${named.id} is tagged ${listed(named.tags)}, not ${tags.join(' and ')}`);
  throw new OperatorError(
    `none of its skills is tagged ${tags.join(' and ')}; their tags are ${listed(card.skills.flatMap((each) => each.tags))}`,
  );
}

/** A skill with every tag, and the first interface that this client speaks. It refuses with the reason. */
export function select(card: AgentCard, query: Query, likelySkill?: unknown): Selection {
  const skills = card.skills.toSorted((a, b) => Number(b.id === likelySkill) - Number(a.id === likelySkill));
  const match = matchSkill({ ...card, skills }, query);
  if (skills[0]?.id === likelySkill && match.skill.id !== likelySkill)
    throw new OperatorError(
      `the message names its skill ${skills[0]?.id}, but what was asked for is ${match.skill.id}`,
    );
  const preferredInterface = card.supportedInterfaces.find(
    ({ protocolBinding, protocolVersion }) =>
      HTTP_BINDINGS.includes(protocolBinding) && /^1\.0(?:\.\d+)?$/.test(protocolVersion),
  );
  if (!preferredInterface) {
    const offered = card.supportedInterfaces.map(
      ({ protocolBinding, protocolVersion }) => `${protocolBinding} ${protocolVersion}`,
    );
    throw new OperatorError(`it speaks ${listed(offered)}, and this client speaks ${HTTP_BINDINGS.join(' and ')} 1.0`);
  }
  const extension = card.capabilities.extensions?.find(({ required }) => required);
  if (extension) throw new OperatorError(`it requires the extension ${extension.uri}, which this client lacks`);
  return { ...match, preferredInterface };
}
