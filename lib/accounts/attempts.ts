import { eq, lte, sql } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { attempts } from '@/lib/db/schema/accounts';
import { Problem } from '@/lib/problems';
import { MINUTE_MS } from './periods';
import { hashKey } from './tokens';

/** How often something may be tried in a quarter of an hour. */
export interface AttemptLimit {
  subject: string;
  most: number;
}

const WINDOW_MS = 15 * MINUTE_MS;

const limit =
  (kind: string, most: number) =>
  (who: string): AttemptLimit => ({ subject: hashKey(`${kind} ${who}`), most });

export const passwordAttempts = limit('password', 10);
export const mailAttempts = limit('mail', 3);
/** Many people may share a network address. */
export const clientAttempts = limit('client', 100);

/** Counts a try before it is made, so that tries sent together cannot all get in under the limit. */
export async function countAttempt(db: Database, { subject, most }: AttemptLimit): Promise<void> {
  const now = Date.now();
  await db.delete(attempts).where(lte(attempts.expiresAt, new Date(now)));
  const [row] = await db
    .insert(attempts)
    .values({ subject, count: 1, expiresAt: new Date(now + WINDOW_MS) })
    .onConflictDoUpdate({ target: attempts.subject, set: { count: sql`${attempts.count} + 1` } })
    .returning();
  if (!row || row.count <= most) return;
  const minutes = Math.ceil((row.expiresAt.getTime() - now) / MINUTE_MS);
  throw new Problem('too_many_attempts', `Too many attempts. Try again in ${minutes} min.`, [String(minutes)]);
}

export async function uncountAttempt(db: Database, { subject }: AttemptLimit): Promise<void> {
  await db
    .update(attempts)
    .set({ count: sql`${attempts.count} - 1` })
    .where(eq(attempts.subject, subject));
}

export async function forgetAttempts(db: Database, { subject }: AttemptLimit): Promise<void> {
  await db.delete(attempts).where(eq(attempts.subject, subject));
}
