// From the places where an agent might be, to one that fits.
import { type AgentCard, cardSchema } from '@/lib/discovery/card-schema';
import { bestMatch, type Query } from '@/lib/discovery/match';
import { OperatorError } from '@/lib/errors';
import { type RegistryHit, readHits, searchUrl } from './ask-registry';
import { driftBetween } from './drift';
import type { Read, Reader } from './reader';
import { type Selection, select } from './select';
import type { Step, Strategy, Trace } from './trace';
import { type Trust, type TrustedCard, trustedCard } from './trusted-card';

const MOST_HITS = 50;

export interface Source {
  strategy: Strategy;
  /** The URL of a registry, or the URL or path of a card. */
  location: string;
}

export interface Search extends Trust {
  query: Query;
  /** In the order to try them. */
  sources: Source[];
  /** The skill that the message to be sent names. It is taken if the card has it and the query allows it. */
  likelySkill?: unknown;
  /** Compare every hit's live card with the registry's copy. */
  diff?: boolean;
}

export interface Found extends TrustedCard, Selection {
  from: Read['from'];
}

function reasonFor(error: unknown): string {
  if (error instanceof OperatorError) return error.message;
  throw error;
}

function describeHit(
  { name, cardUrl, skillId, matchedTags, stale, card: copy }: RegistryHit,
  query: Query,
): Trace['hits'][number] {
  const card = cardSchema.safeParse(copy).data;
  const match = card && bestMatch(card, query);
  return {
    name: name ?? card?.name ?? '',
    cardUrl,
    matchedTags: matchedTags ?? match?.matchedTags ?? [],
    skillId: skillId ?? match?.skill.id,
    stale,
  };
}

class Walk {
  readonly trace: Trace;

  constructor(
    private readonly reader: Reader,
    private readonly search: Search,
  ) {
    this.trace = { kind: 'discovery-trace', query: search.query, strategy: null, hits: [], selected: null, steps: [] };
  }

  async run(): Promise<Found | undefined> {
    for (const { strategy, location } of this.search.sources) {
      this.trace.strategy = strategy;
      const found = await (strategy === 'curated-registry'
        ? this.tryRegistry(location)
        : this.tryCard(strategy, location));
      if (found) return found;
    }
    return undefined;
  }

  private async tryCard(strategy: Strategy, location: string): Promise<Found | undefined> {
    const found = await this.attempt(strategy, location, () => this.examineLive(location));
    if (found)
      this.trace.hits.push({
        name: found.card.name,
        cardUrl: location,
        matchedTags: found.matchedTags,
        skillId: found.skill.id,
      });
    return found;
  }

  private async tryRegistry(registry: string): Promise<Found | undefined> {
    const strategy = 'curated-registry';
    const { query, diff } = this.search;
    const url = searchUrl(registry, query);
    let hits: RegistryHit[];
    let reply: Read;
    try {
      reply = await this.reader.read(url);
      hits = readHits(reply.json).slice(0, MOST_HITS);
    } catch (error) {
      return this.note({ strategy, location: url, outcome: 'failed', reason: reasonFor(error) });
    }
    this.note({ strategy, location: url, outcome: 'searched', from: reply.from, hits: hits.length });
    this.trace.hits.push(...hits.map((hit) => describeHit(hit, query)));
    if (diff)
      this.trace.drift = [...(this.trace.drift ?? []), ...(await Promise.all(hits.map((hit) => this.compare(hit))))];

    for (const { cardUrl, card } of hits) {
      const found = await this.attempt(strategy, cardUrl ?? url, async () => {
        if (cardUrl) return this.examineLive(cardUrl);
        if (card) return this.examine(this.reader, { json: card, from: reply.from });
        throw new OperatorError('a hit has neither a card nor an http or https cardUrl');
      });
      if (found) return found;
    }
    return undefined;
  }

  private async compare({ name = '', cardUrl, card }: RegistryHit): Promise<NonNullable<Trace['drift']>[number]> {
    try {
      if (!cardUrl || !card) throw new OperatorError(`the registry gives no ${card ? 'cardUrl' : 'copy of the card'}`);
      return { name, cardUrl, differences: driftBetween(card, (await this.reader.read(cardUrl)).json) };
    } catch (error) {
      return { name, cardUrl, reason: reasonFor(error) };
    }
  }

  private async examineLive(location: string): Promise<Found> {
    const read = await this.reader.read(location);
    return this.examine(this.reader, read).catch(async (error: unknown) => {
      if (read.from !== 'cache') throw error;
      // The agent may have mended its card, or gained the skill, since it was cached.
      const reader = this.reader.revalidating();
      return this.examine(reader, await reader.read(location));
    });
  }

  private async examine(reader: Reader, read: Read): Promise<Found> {
    const trusted = await trustedCard(reader, read, this.search);
    return { ...trusted, ...select(trusted.card, this.search.query, this.search.likelySkill), from: read.from };
  }

  private async attempt(
    strategy: Strategy,
    location: string,
    examine: () => Promise<Found>,
  ): Promise<Found | undefined> {
    try {
      const found = await examine();
      const { card, skill, preferredInterface, signature, from } = found;
      this.note({ strategy, location, outcome: 'selected', from });
      this.trace.selected = {
        ...identity(card),
        cardUrl: location,
        skillId: skill.id,
        preferredInterface,
        signature,
        next: 'SendMessage',
      };
      return found;
    } catch (error) {
      return this.note({ strategy, location, outcome: 'failed', reason: reasonFor(error) });
    }
  }

  private note(step: Step): undefined {
    this.trace.steps.push(step);
  }
}

function identity({
  name,
  version,
  capabilities: { streaming, pushNotifications, extendedAgentCard },
}: AgentCard): Pick<NonNullable<Trace['selected']>, 'name' | 'version' | 'capabilities'> {
  return {
    name,
    version,
    capabilities: {
      streaming: !!streaming,
      pushNotifications: !!pushNotifications,
      extendedAgentCard: !!extendedAgentCard,
    },
  };
}

export async function discover(reader: Reader, search: Search): Promise<{ trace: Trace; found?: Found }> {
  const walk = new Walk(reader, search);
  return { found: await walk.run(), trace: walk.trace };
}
