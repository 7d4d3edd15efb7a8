import { and, eq, ne } from 'drizzle-orm';
import { NAME_INDEX_VERSION, NameIndex, NameIndexBuilder } from '@/lib/address/name-index';
import type { Database } from './connection';
import { PLACE_COLUMNS, type PlaceRow } from './place-rows';
import { prepared } from './prepared';
import { datasets, nameIndexParts } from './schema';

// Each statement stays short, since the embedded database serves nobody else while it runs.
const PAGE = 2_000;
const PART_BYTES = 1 << 20;

const extreme = (end: 'min' | 'max', ofRange: string): string => `
  case when p.layer = 'street' then ${end === 'min' ? 'least' : 'greatest'}(
    (select ${end}(a.number) from addresses a where a.dataset = p.dataset and a.street = p.id),
    (select ${end}(r.${ofRange}) from address_ranges r where r.dataset = p.dataset and r.street = p.id)
  ) end`;

// Only named POIs have an `at`.
const fetchPage = prepared<PlaceRow & { low: number | null; high: number | null }, [dataset: number, after: number]>(`
  select ${PLACE_COLUMNS}, ${extreme('min', 'low')} as low, ${extreme('max', 'high')} as high from places p
  where p.dataset = $1 and p.id > $2 and (p.layer <> 'poi' or p.at is not null) order by p.id limit ${PAGE}
`);

/** Makes a dataset's name index and lexicon from its rows. */
export async function indexNames(db: Database, dataset: number): Promise<void> {
  const builder = new NameIndexBuilder();
  for (let page = await fetchPage(db, dataset, 0); page.length > 0; ) {
    for (const row of page)
      builder.add(row.id, row, row.low === null || row.high === null ? undefined : [row.low, row.high]);
    page = await fetchPage(db, dataset, page.at(-1)?.id ?? 0);
  }
  const { index, lexicon } = builder.finish();
  await db.delete(nameIndexParts).where(eq(nameIndexParts.dataset, dataset));
  for (let start = 0; start < index.byteLength; start += PART_BYTES) {
    const bytes = Buffer.from(index).subarray(start, start + PART_BYTES);
    await db.insert(nameIndexParts).values({ dataset, start, bytes });
  }
  await db.update(datasets).set({ lexicon, indexVersion: NAME_INDEX_VERSION }).where(eq(datasets.id, dataset));
}

/** Indexes the live datasets that an earlier release stored. */
export async function upgradeNameIndexes(db: Database): Promise<void> {
  const stale = await db
    .select({ id: datasets.id })
    .from(datasets)
    .where(
      and(eq(datasets.state, 'live'), ne(datasets.source, 'layer'), ne(datasets.indexVersion, NAME_INDEX_VERSION)),
    );
  if (stale.length > 0) console.error('Upgrading the search index. For all of Canada, that takes about half a minute.');
  for (const { id } of stale) await indexNames(db, id);
}

/** Nothing for a layer, which has no places. */
export async function readNameIndex(db: Database, dataset: number): Promise<NameIndex | undefined> {
  const sql = db.$client;
  const parts = await sql<{ start: number; length: number }[]>`
    select start, length(bytes) from name_index_parts where dataset = ${dataset}`;
  if (parts.length === 0) return undefined;
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  for (const { start } of parts) {
    const [part] = await sql<{ bytes: Buffer }[]>`
      select bytes from name_index_parts where dataset = ${dataset} and start = ${start}`;
    if (!part) throw new Error('A dataset was removed while it was being read');
    whole.set(part.bytes, start);
  }
  return new NameIndex(dataset, whole.buffer);
}
