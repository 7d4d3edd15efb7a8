import { and, eq, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/lib/db/connection';
import { accounts, apiKeys, sessions, users } from '@/lib/db/schema/accounts';
import { Problem } from '@/lib/problems';
import { type Actor, record } from './audit';
import { callsThisMonth, isWorkingKey } from './keys';
import type { PlanId } from './plans';
import { SITE_KINDS, siteKeyOf } from './site-keys';

/** Someone who has signed up, with their account. */
export interface Person extends Actor {
  userId: string;
  email: string;
  plan: PlanId;
  createdAt: Date;
  revokedAt: Date | null;
}

const PERSON = {
  userId: users.id,
  email: users.email,
  account: accounts.id,
  plan: accounts.plan,
  createdAt: accounts.createdAt,
  revokedAt: accounts.revokedAt,
};

export function parseEmail(text: string): string {
  const email = text.trim().toLowerCase();
  if (z.email().max(254).safeParse(email).success) return email;
  throw new Problem('bad_email', `"${text}" is not an email address.`);
}

export async function findPerson(db: Database, email: string): Promise<Person | undefined> {
  const [person] = await db
    .select(PERSON)
    .from(users)
    .innerJoin(accounts, eq(accounts.userId, users.id))
    .where(eq(users.email, email));
  return person;
}

export async function hasPeople(db: Database): Promise<boolean> {
  return (await db.select({ id: users.id }).from(users).limit(1)).length > 0;
}

/** Gives a user their account, unless they have it. */
export async function openAccount(
  db: Database,
  { id, email }: { id: string; email: string },
  plan: PlanId,
): Promise<void> {
  await db.transaction(async (tx) => {
    const [opened] = await tx.insert(accounts).values({ userId: id, plan }).onConflictDoNothing().returning();
    if (!opened) return;
    const account = opened.id;
    await tx.insert(apiKeys).values(
      SITE_KINDS.map((kind) => {
        const { id } = siteKeyOf(account, kind);
        return { id, hash: id, account, kind, name: '' };
      }),
    );
    await record(tx, { account, email }, 'account_created');
  });
}

export function listPeople(db: Database): Promise<(Person & { keys: number; calls: number })[]> {
  const keys: SQL<number> = db.$count(apiKeys, and(eq(apiKeys.account, accounts.id), isWorkingKey));
  return db
    .select({ ...PERSON, keys, calls: callsThisMonth(sql`k.account = ${accounts.id}`) })
    .from(users)
    .innerJoin(accounts, eq(accounts.userId, users.id))
    .orderBy(accounts.createdAt);
}

export function setPlan(db: Database, account: string, plan: PlanId): Promise<void> {
  return db.transaction(async (tx) => {
    await tx.update(accounts).set({ plan }).where(eq(accounts.id, account));
    await record(tx, { account, email: null }, 'plan_changed', plan);
  });
}

export function setRevoked(db: Database, { account, userId }: Person, isRevoked: boolean): Promise<void> {
  return db.transaction(async (tx) => {
    await tx
      .update(accounts)
      .set({ revokedAt: isRevoked ? new Date() : null })
      .where(eq(accounts.id, account));
    if (isRevoked) await tx.delete(sessions).where(eq(sessions.userId, userId));
    await record(tx, { account, email: null }, isRevoked ? 'account_revoked' : 'account_restored');
  });
}

/** Their sessions, account, keys, usage and audit list go with them. */
export async function deletePerson(db: Database, { userId }: Person): Promise<void> {
  await db.delete(users).where(eq(users.id, userId));
}
