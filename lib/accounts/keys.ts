import { hash, randomBytes } from 'node:crypto';
import { and, eq, isNull, or, sql } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { accounts, apiKeys, usage } from '@/lib/db/schema';
import type { PlanId } from './plans';

export const KEY_PATTERN = /^um_(?:live|test)_[\da-f]{48}$/;

/** A key has 192 random bits, so a fast, unsalted hash protects it. */
export function hashKey(key: string): string {
  return hash('sha256', key);
}

/** Makes a key, on an account of its own, and returns it. This is the only time that it can be seen. */
export async function createKey(
  db: Database,
  options: { plan: PlanId; kind: 'live' | 'test'; name: string },
): Promise<string> {
  const { plan, kind, name } = options;
  const key = `um_${kind}_${randomBytes(24).toString('hex')}`;
  const account = crypto.randomUUID();
  await db.transaction(async (tx) => {
    await tx.insert(accounts).values({ id: account, plan });
    await tx
      .insert(apiKeys)
      .values({ id: `key_${randomBytes(6).toString('hex')}`, account, name, kind, hash: hashKey(key) });
  });
  return key;
}

/** Whether a key was revoked by this call. */
export async function revokeKey(db: Database, idOrKey: string): Promise<boolean> {
  const revoked = await db
    .update(apiKeys)
    .set({ revokedAt: new Date() })
    .where(and(isNull(apiKeys.revokedAt), or(eq(apiKeys.id, idOrKey), eq(apiKeys.hash, hashKey(idOrKey)))))
    .returning({ id: apiKeys.id });
  return revoked.length > 0;
}

export interface KeySummary {
  id: string;
  name: string;
  kind: string;
  plan: PlanId;
  createdAt: Date;
  revokedAt: Date | null;
  callsThisMonth: number;
}

export function firstOfMonth(now: number): string {
  return `${new Date(now).toISOString().slice(0, 7)}-01`;
}

export function listKeys(db: Database): Promise<KeySummary[]> {
  const { id, name, kind, createdAt, revokedAt } = apiKeys;
  const callsThisMonth = sql`coalesce(sum(${usage.calls}), 0)`.mapWith(Number);
  return db
    .select({ id, name, kind, plan: accounts.plan, createdAt, revokedAt, callsThisMonth })
    .from(apiKeys)
    .innerJoin(accounts, eq(accounts.id, apiKeys.account))
    .leftJoin(usage, and(eq(usage.key, id), sql`${usage.day} >= ${firstOfMonth(Date.now())}`))
    .groupBy(id, accounts.plan)
    .orderBy(createdAt);
}
