import { randomBytes } from 'node:crypto';
import { and, desc, eq, inArray, or, type SQL, sql } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { accounts, apiKeys, usage, users } from '@/lib/db/schema/accounts';
import { Problem } from '@/lib/problems';
import { type Actor, type Queries, record } from './audit';
import type { KeySettings } from './key-settings';
import { MOST_KEYS } from './limits';
import { firstOfMonth, HOUR_MS, MINUTE_MS } from './periods';
import type { PlanId } from './plans';
import { hashKey, randomToken } from './tokens';

export type KeyKind = 'live' | 'test';

/** This is the only time that the key can be seen. */
export interface NewKey extends Pick<KeySettings, 'scopes' | 'origins'> {
  key: string;
}

type KeyRow = typeof apiKeys.$inferSelect;

const isApiKey = inArray(apiKeys.kind, ['live', 'test']);
export const isWorkingKey = sql`(${isApiKey} and ${apiKeys.revokedAt} is null and coalesce(${apiKeys.expiresAt} > now(), true))`;

export function keyLabel({ id, name, ending }: Pick<KeyRow, 'id' | 'name' | 'ending'>): string {
  return `${name || id}${ending && ` (…${ending})`}`;
}

async function insertKey(
  tx: Queries,
  account: string,
  kind: KeyRow['kind'],
  settings: KeySettings,
): Promise<{ key: string; label: string }> {
  const key = `um_${kind}_${randomToken()}`;
  const row = { ...settings, id: `key_${randomBytes(6).toString('hex')}`, account, kind, ending: key.slice(-4) };
  await tx.insert(apiKeys).values({ ...row, hash: hashKey(key) });
  return { key, label: keyLabel(row) };
}

/** `spare` lets a full account rotate each of its keys. */
async function checkRoom(tx: Queries, account: string, spare = 0): Promise<void> {
  // The lock makes requests that arrive together count one after another.
  await tx.select().from(accounts).where(eq(accounts.id, account)).for('no key update');
  const working = await tx
    .select({ id: apiKeys.id })
    .from(apiKeys)
    .where(and(eq(apiKeys.account, account), isWorkingKey));
  if (working.length >= MOST_KEYS + spare)
    throw new Problem('too_many_keys', `An account may have ${MOST_KEYS} working keys. Revoke one first.`);
}

export function createKey(db: Database, actor: Actor, kind: KeyKind, settings: KeySettings): Promise<NewKey> {
  return db.transaction(async (tx) => {
    await checkRoom(tx, actor.account);
    const { key, label } = await insertKey(tx, actor.account, kind, settings);
    await record(tx, actor, 'key_created', label);
    return { key, scopes: settings.scopes, origins: settings.origins };
  });
}

/** The operator's key, on an account of its own. */
export async function createLoneKey(db: Database, plan: PlanId, kind: KeyKind, settings: KeySettings): Promise<NewKey> {
  const account = crypto.randomUUID();
  await db.insert(accounts).values({ id: account, plan });
  return createKey(db, { account, email: null }, kind, settings);
}

function noSuchKey(): Problem {
  return new Problem('no_such_key', 'No active key matches. `unmap key list` shows their ids.');
}

/** For the operator, who may name any account's key. */
export async function findKey(db: Database, idOrKey: string): Promise<{ id: string; account: string }> {
  const [found] = await db
    .select({ id: apiKeys.id, account: apiKeys.account })
    .from(apiKeys)
    .where(and(isApiKey, or(eq(apiKeys.id, idOrKey), eq(apiKeys.hash, hashKey(idOrKey)))));
  if (!found) throw noSuchKey();
  return found;
}

/** Every change to a key goes through here. Another account's key is as unknown as one that never was. */
function withOwnKey<T>(
  db: Database,
  { account }: Actor,
  id: string,
  change: (tx: Queries, key: KeyRow) => Promise<T>,
): Promise<T> {
  return db.transaction(async (tx) => {
    const [key] = await tx
      .select()
      .from(apiKeys)
      .where(and(eq(apiKeys.id, id), eq(apiKeys.account, account), isWorkingKey))
      .for('no key update');
    if (!key) throw noSuchKey();
    return change(tx, key);
  });
}

function checkNotRotated({ rotatedAt }: KeyRow): void {
  if (rotatedAt) throw new Problem('already_rotated', 'That key has been rotated already. Use its replacement.');
}

export function changeKey(db: Database, actor: Actor, id: string, settings: KeySettings): Promise<void> {
  return withOwnKey(db, actor, id, async (tx, key) => {
    checkNotRotated(key);
    await tx.update(apiKeys).set(settings).where(eq(apiKeys.id, id));
    await record(tx, actor, 'key_changed', keyLabel({ ...key, ...settings }));
  });
}

/** Returns a new key with the same settings. The old one works for the overlap, unless it expires sooner. */
export function rotateKey(db: Database, actor: Actor, id: string, overlapHours: number): Promise<NewKey> {
  return withOwnKey(db, actor, id, async (tx, old) => {
    checkNotRotated(old);
    await checkRoom(tx, actor.account, MOST_KEYS);
    const { name, scopes, origins, expiresAt } = old;
    const { key, label } = await insertKey(tx, actor.account, old.kind, { name, scopes, origins, expiresAt });
    const end = sql`least(${apiKeys.expiresAt}, now() + ${Math.round(overlapHours * HOUR_MS)}::float8 * interval '1 millisecond')`;
    await tx.update(apiKeys).set({ rotatedAt: new Date(), expiresAt: end }).where(eq(apiKeys.id, id));
    await record(tx, actor, 'key_rotated', `${keyLabel(old)} → ${label}`);
    return { key, scopes, origins };
  });
}

export function revokeKey(db: Database, actor: Actor, id: string): Promise<void> {
  return withOwnKey(db, actor, id, async (tx, key) => {
    await tx.update(apiKeys).set({ revokedAt: new Date() }).where(eq(apiKeys.id, id));
    await record(tx, actor, 'key_revoked', keyLabel(key));
  });
}

export interface KeySummary extends KeySettings, Pick<KeyRow, 'id' | 'kind' | 'ending' | 'createdAt'> {
  /** A rotated key works until it expires. */
  state: 'active' | 'rotated' | 'expired' | 'revoked';
  /** To the minute. */
  lastUsedAt: Date | null;
  callsThisMonth: number;
  plan: PlanId;
  email: string | null;
}

/** This month's calls, by the keys that meet a condition. */
export function callsThisMonth(keys: SQL): SQL<number> {
  return sql`(
    select coalesce(sum(u.calls), 0) from ${usage} u join ${apiKeys} k on k.id = u.key
    where ${keys} and u.day >= ${firstOfMonth(Date.now())}
  )`.mapWith(Number);
}

function stateOf({ revokedAt, expiresAt, rotatedAt }: KeyRow): KeySummary['state'] {
  if (revokedAt) return 'revoked';
  if (expiresAt && expiresAt.getTime() <= Date.now()) return 'expired';
  return rotatedAt ? 'rotated' : 'active';
}

/** One account's keys, or everyone's, the newest first. */
export async function listKeys(db: Database, account?: string): Promise<KeySummary[]> {
  const rows = await db
    .select({
      key: apiKeys,
      accountRevokedAt: accounts.revokedAt,
      plan: accounts.plan,
      email: users.email,
      calls: callsThisMonth(sql`k.id = ${apiKeys.id}`),
    })
    .from(apiKeys)
    .innerJoin(accounts, eq(accounts.id, apiKeys.account))
    .leftJoin(users, eq(users.id, accounts.userId))
    .where(and(isApiKey, account === undefined ? undefined : eq(apiKeys.account, account)))
    .orderBy(desc(apiKeys.createdAt));
  return rows.map(({ key, accountRevokedAt, plan, email, calls }) => {
    const { id, name, kind, ending, scopes, origins, createdAt, expiresAt, minute } = key;
    const lastUsedAt = minute > 0 ? new Date(minute * MINUTE_MS) : null;
    return {
      id,
      name,
      kind,
      ending,
      scopes,
      origins,
      createdAt,
      expiresAt,
      state: accountRevokedAt ? 'revoked' : stateOf(key),
      lastUsedAt,
      callsThisMonth: calls,
      plan,
      email,
    };
  });
}
