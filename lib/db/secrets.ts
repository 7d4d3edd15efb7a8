import { sql } from 'drizzle-orm';
import type { Database } from './connection';
import { secrets } from './schema/service';

/** The secret of this name. Whoever asks first supplies it, and everyone after gets the same. */
export async function sharedSecret(db: Database, name: string, candidate: string): Promise<string> {
  const [row] = await db
    .insert(secrets)
    .values({ name, value: candidate })
    .onConflictDoUpdate({ target: secrets.name, set: { value: sql`${secrets.value}` } })
    .returning();
  if (!row) throw new Error(`The secret ${name} could not be stored`);
  return row.value;
}
