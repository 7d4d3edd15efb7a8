import type { AgentInterface } from '@/lib/discovery/card-schema';
import type { Query } from '@/lib/discovery/match';
import type { Difference } from './drift';
import type { Read } from './reader';
import type { Answer } from './send';
import type { Verdict } from './verify';

export type Strategy = 'well-known' | 'curated-registry' | 'direct-configuration';

export type Step = { strategy: Strategy; location: string } & (
  | { outcome: 'searched'; from: Read['from']; hits: number }
  | { outcome: 'selected'; from: Read['from'] }
  | { outcome: 'failed'; reason: string }
);

/** The record of one search, for review. */
export interface Trace {
  kind: 'discovery-trace';
  query: Query;
  /** The one that found the agent, or else the last that was tried. */
  strategy: Strategy | null;
  hits: { name: string; cardUrl?: string; matchedTags: string[]; skillId?: string; stale?: boolean }[];
  selected: {
    name: string;
    version: string;
    cardUrl: string;
    skillId: string;
    preferredInterface: AgentInterface;
    capabilities: Record<'streaming' | 'pushNotifications' | 'extendedAgentCard', boolean>;
    signature: Verdict;
    next: 'SendMessage';
  } | null;
  steps: Step[];
  /** For each hit, how its live card differs from the registry's copy, or why the two could not be compared. */
  drift?: { name: string; cardUrl?: string; differences?: Difference[]; reason?: string }[];
  answer?: Answer;
  /** Why the call could not be made. */
  error?: string;
}
