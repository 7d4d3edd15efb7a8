import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { calculateJwkThumbprint, exportJWK, FlattenedSign, type JWK } from 'jose';
import { unique } from '@/lib/collections';
import type { Database } from '@/lib/db/connection';
import { sharedSecret } from '@/lib/db/secrets';
import { sdkForm, specificationForm } from './canonical-card';
import type { AgentCard } from './card-schema';

/** Its signatures have no random part, so every worker serves the same bytes under the same ETag. */
const ALGORITHM = 'EdDSA';

export interface SigningKey {
  privateKey: KeyObject;
  publicJwk: JWK;
}

export async function readSigningKey(db: Database): Promise<SigningKey> {
  const candidate = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const privateKey = createPrivateKey(await sharedSecret(db, 'agent-card', candidate));
  const jwk = await exportJWK(createPublicKey(privateKey));
  return { privateKey, publicJwk: { ...jwk, kid: await calculateJwkThumbprint(jwk), alg: ALGORITHM, use: 'sig' } };
}

/** One signature for each canonical form, so that a verifier of either kind finds one that holds. */
export async function signCard(card: AgentCard, key: SigningKey, keySetUrl: string): Promise<AgentCard> {
  const header = { alg: ALGORITHM, typ: 'JOSE', kid: key.publicJwk.kid, jku: keySetUrl };
  const signatures = unique([sdkForm(card), specificationForm(card)]).map(async (payload) => {
    const jws = await new FlattenedSign(Buffer.from(payload)).setProtectedHeader(header).sign(key.privateKey);
    return { protected: jws.protected ?? '', signature: jws.signature };
  });
  return { ...card, signatures: await Promise.all(signatures) };
}
