import { and, desc, eq, lt } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { auditEvents } from '@/lib/db/schema/accounts';

export type AuditEvent = typeof auditEvents.$inferSelect;

/** The database, or a transaction on it. */
export type Queries = Pick<Database, 'select' | 'insert' | 'update' | 'delete'>;

/** Who does something, and to which account. The operator has no address. */
export interface Actor {
  account: string;
  email: string | null;
}

export async function record(
  db: Queries,
  { account, email }: Actor,
  action: AuditEvent['action'],
  subject = '',
): Promise<void> {
  await db.insert(auditEvents).values({ account, actor: email, action, subject });
}

/** The newest first, from before an event's id if one is given. */
export function latestEvents(db: Database, account: string, limit: number, before?: number): Promise<AuditEvent[]> {
  const isWanted = and(eq(auditEvents.account, account), before ? lt(auditEvents.id, before) : undefined);
  return db.select().from(auditEvents).where(isWanted).orderBy(desc(auditEvents.id)).limit(limit);
}
