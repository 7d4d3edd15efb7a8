import { desc, eq } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { auditEvents } from '@/lib/db/schema';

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

export function latestEvents(db: Database, account: string, limit: number): Promise<AuditEvent[]> {
  return db
    .select()
    .from(auditEvents)
    .where(eq(auditEvents.account, account))
    .orderBy(desc(auditEvents.id))
    .limit(limit);
}
