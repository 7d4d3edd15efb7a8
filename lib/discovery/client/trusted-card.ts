import { type AgentCard, readCard } from '@/lib/discovery/card-schema';
import { OperatorError } from '@/lib/errors';
import type { Read, Reader } from './reader';
import { type PinnedKeys, type Verdict, verifyCard } from './verify';

export interface Trust {
  /** Refuse a card unless a signature holds. Pinned keys imply it. */
  requireSignature?: boolean;
  pinned?: PinnedKeys;
}

export interface TrustedCard {
  card: AgentCard;
  signature: Verdict;
}

/** Refuses a card that is not valid, or whose signature is wrong. */
export async function trustedCard(
  reader: Reader,
  read: Read,
  { requireSignature, pinned }: Trust = {},
): Promise<TrustedCard> {
  const card = readCard(read.json);
  const signature = await verifyCard(reader, card, read, pinned);
  if (signature.status === 'invalid') throw new OperatorError(`its signature is wrong: ${signature.reason}`);
  if (signature.status === 'verified' || !(requireSignature || pinned)) return { card, signature };
  throw new OperatorError(
    signature.status === 'unsigned' ? 'it is not signed' : `its signature cannot be checked: ${signature.reason}`,
  );
}
