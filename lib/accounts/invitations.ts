import { and, eq, gt } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { invitations } from '@/lib/db/schema/accounts';
import { DAY_MS } from './periods';
import type { PlanId } from './plans';
import { hashKey, randomToken } from './tokens';

export type Invitation = typeof invitations.$inferSelect;

const LIFETIME_MS = 7 * DAY_MS;

/** Returns the token for its link. Inviting an address again cancels the earlier link. */
export async function invite(db: Database, email: string, plan: PlanId): Promise<string> {
  const token = randomToken();
  const terms = { hash: hashKey(token), plan, expiresAt: new Date(Date.now() + LIFETIME_MS) };
  await db
    .insert(invitations)
    .values({ email, ...terms })
    .onConflictDoUpdate({ target: invitations.email, set: terms });
  return token;
}

export async function findInvitation(db: Database, token: string): Promise<Invitation | undefined> {
  const [invitation] = await db
    .select()
    .from(invitations)
    .where(and(eq(invitations.hash, hashKey(token)), gt(invitations.expiresAt, new Date())));
  return invitation;
}

export function listInvitations(db: Database): Promise<Invitation[]> {
  return db.select().from(invitations).where(gt(invitations.expiresAt, new Date())).orderBy(invitations.expiresAt);
}

/** Whether there was one. */
export async function withdrawInvitation(db: Database, email: string): Promise<boolean> {
  return (await db.delete(invitations).where(eq(invitations.email, email)).returning()).length > 0;
}
