import { eq } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { registryAgents } from '@/lib/db/schema/service';
import { readCard } from '@/lib/discovery/card-schema';
import { storable } from '@/lib/text';
import type { Entry } from './search';

export async function readEntries(db: Database): Promise<Entry[]> {
  const rows = await db.select().from(registryAgents).orderBy(registryAgents.cardUrl);
  return rows.map(({ cardUrl, card, fetchedAt, failure }) => {
    const published: unknown = JSON.parse(card);
    return { cardUrl, card: readCard(published), published, fetchedAt, failure: failure ?? undefined };
  });
}

const goodCopy = (published: unknown): Omit<typeof registryAgents.$inferInsert, 'cardUrl'> => ({
  card: JSON.stringify(published),
  fetchedAt: new Date(),
  failure: null,
});

export async function addEntry(db: Database, cardUrl: string, published: unknown): Promise<void> {
  const copy = goodCopy(published);
  await db
    .insert(registryAgents)
    .values({ cardUrl, ...copy })
    .onConflictDoUpdate({ target: registryAgents.cardUrl, set: copy });
}

/** Unlike adding, this does not bring back an entry that was removed meanwhile. */
export async function renewEntry(db: Database, cardUrl: string, published: unknown): Promise<void> {
  await db.update(registryAgents).set(goodCopy(published)).where(eq(registryAgents.cardUrl, cardUrl));
}

export async function markStale(db: Database, cardUrl: string, reason: string): Promise<void> {
  // The reason may quote the other agent, in text that Postgres would refuse.
  await db
    .update(registryAgents)
    .set({ failure: storable(reason) })
    .where(eq(registryAgents.cardUrl, cardUrl));
}

export async function removeEntry(db: Database, cardUrl: string): Promise<void> {
  await db.delete(registryAgents).where(eq(registryAgents.cardUrl, cardUrl));
}
