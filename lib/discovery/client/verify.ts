import { createLocalJWKSet, decodeProtectedHeader, errors, flattenedVerify, type JSONWebKeySet } from 'jose';
import { z } from 'zod';
import { getOrCreate, unique } from '@/lib/collections';
import { sdkForm, specificationForm } from '@/lib/discovery/canonical-card';
import { type AgentCard, webUrl } from '@/lib/discovery/card-schema';
import { messageOf, OperatorError } from '@/lib/errors';
import type { Read, Reader } from './reader';

const MOST_SIGNATURES = 8;

/** `unverified`: there is a signature, but no key to check it with. */
export type Verdict =
  | { status: 'verified'; keyId: string; keySet: string }
  | { status: 'unsigned' }
  | { status: 'unverified' | 'invalid'; reason: string };

/** Keys that the user already trusts, and where they came from. */
export interface PinnedKeys {
  location: string;
  keys: JSONWebKeySet;
}

type Signature = NonNullable<AgentCard['signatures']>[number];

const keySetSchema = z.object({ keys: z.array(z.looseObject({ kty: z.string() })) });
const headerSchema = z.object({ alg: z.string(), kid: z.string(), jku: webUrl.optional() });

export async function readKeySet(reader: Reader, location: string): Promise<JSONWebKeySet> {
  const keySet = keySetSchema.safeParse((await reader.read(location)).json).data;
  if (!keySet) throw new OperatorError('it is not a JSON Web Key Set');
  return keySet;
}

/** The key may be newer than the cached set. */
async function publishedKeys(reader: Reader, url: string, keyId: string): Promise<JSONWebKeySet> {
  const keySet = await readKeySet(reader, url);
  return keySet.keys.some(({ kid }) => kid === keyId) ? keySet : readKeySet(reader.revalidating(), url);
}

function headerOf(signature: Signature): z.infer<typeof headerSchema> | undefined {
  try {
    return headerSchema.parse(decodeProtectedHeader(signature));
  } catch {
    return undefined;
  }
}

async function check(
  signature: Signature,
  keyId: string,
  payloads: string[],
  { location, keys }: PinnedKeys,
): Promise<Verdict> {
  for (const text of payloads) {
    try {
      const jws = {
        protected: signature.protected,
        signature: signature.signature,
        payload: Buffer.from(text).toString('base64url'),
      };
      await flattenedVerify(jws, createLocalJWKSet(keys));
      return { status: 'verified', keyId, keySet: location };
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey)
        return { status: 'unverified', reason: `${location} has no key ${keyId}` };
      if (!(error instanceof errors.JWSSignatureVerificationFailed))
        return { status: 'invalid', reason: messageOf(error) };
    }
  }
  return { status: 'invalid', reason: 'the card is not the one that was signed' };
}

/** One good signature is enough, unless another by the same key is wrong. Pinned keys replace those that the card points to. */
export async function verifyCard(
  reader: Reader,
  card: AgentCard,
  { json, origin }: Read,
  pinned?: PinnedKeys,
): Promise<Verdict> {
  if (!card.signatures?.length) return { status: 'unsigned' };
  const payloads = unique([specificationForm(json), specificationForm(card), sdkForm(card)]);
  // Anyone can sign with a key on a host of their own. It counts only on the card's origin or the agent's.
  const trusted = [
    origin,
    ...card.supportedInterfaces.map(({ url }) => webUrl.safeParse(url).success && new URL(url).origin),
  ];
  const keySets = new Map<string, Promise<JSONWebKeySet>>();

  const judge = async (signature: Signature): Promise<Verdict> => {
    const header = headerOf(signature);
    if (!header) return { status: 'invalid', reason: 'its protected header needs alg and kid' };
    const { kid, jku } = header;
    if (pinned) return check(signature, kid, payloads, pinned);
    if (!jku) return { status: 'unverified', reason: 'it does not say where its key is' };
    if (!trusted.includes(new URL(jku).origin)) {
      return {
        status: 'unverified',
        reason: `its key is at ${jku}, which is neither the card's origin nor the agent's`,
      };
    }
    return getOrCreate(keySets, jku, () => publishedKeys(reader, jku, kid)).then(
      (keys) => check(signature, kid, payloads, { location: jku, keys }),
      (error: unknown) => ({ status: 'unverified', reason: `${jku}: ${messageOf(error)}` }),
    );
  };

  const verdicts = await Promise.all(card.signatures.slice(0, MOST_SIGNATURES).map(judge));
  const first = (wanted: Verdict['status']): Verdict | undefined => verdicts.find(({ status }) => status === wanted);
  // The SDK's form leaves out what the card requires of callers, so it holds even when that has been changed.
  const keyIds = (wanted: Verdict['status']): unknown[] =>
    (card.signatures ?? []).filter((_, at) => verdicts[at]?.status === wanted).map((each) => headerOf(each)?.kid);
  const isContradicted = keyIds('invalid').some((keyId) => keyIds('verified').includes(keyId));
  return (
    (isContradicted ? undefined : first('verified')) ??
    first('invalid') ??
    first('unverified') ?? { status: 'unsigned' }
  );
}
