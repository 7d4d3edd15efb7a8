import { and, eq, max, ne } from 'drizzle-orm';
import { NameIndex } from '@/lib/address/name-index';
import { NameIndexBuilder } from '@/lib/address/name-index-builder';
import { NAME_INDEX_VERSION } from '@/lib/address/name-index-format';
import { OperatorError } from '@/lib/errors';
import { log } from '@/lib/log';
import type { Database } from './connection';
import { PLACE_COLUMNS, type PlaceRow } from './place-rows';
import { prepared } from './prepared';
import { datasets, nameIndexParts, places } from './schema/data';

// Each statement stays short, since the embedded database serves nobody else while it runs.
const PAGE = 2_000;
const PART_BYTES = 1 << 18;

const extreme = (end: 'min' | 'max', ofRange: string): string => `
  case when p.layer = 'street' then ${end === 'min' ? 'least' : 'greatest'}(
    (select ${end}(a.number) from addresses a where a.dataset = p.dataset and a.street = p.id),
    (select ${end}(r.${ofRange}) from address_ranges r where r.dataset = p.dataset and r.street = p.id)
  ) end`;

// Only named POIs have an `at`. A page is a range of ids: with a limit, a table not yet analysed is sorted for each.
const fetchPage = prepared<PlaceRow & { low: number | null; high: number | null }, [dataset: number, after: number]>(`
  select ${PLACE_COLUMNS}, ${extreme('min', 'low')} as low, ${extreme('max', 'high')} as high from places p
  where p.dataset = $1 and p.id > $2 and p.id <= $2 + ${PAGE} and (p.layer <> 'poi' or p.at is not null) order by p.id
`);

/** Makes a dataset's name index and lexicon from its rows. */
export async function indexNames(db: Database, dataset: number): Promise<void> {
  const builder = new NameIndexBuilder();
  const [row] = await db
    .select({ last: max(places.id) })
    .from(places)
    .where(eq(places.dataset, dataset));
  for (let after = 0; after < (row?.last ?? 0); after += PAGE) {
    for (const place of await fetchPage(db, dataset, after))
      builder.add(place.id, place, place.low === null || place.high === null ? undefined : [place.low, place.high]);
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
    .select({ id: datasets.id, version: datasets.indexVersion })
    .from(datasets)
    .where(
      and(eq(datasets.state, 'live'), ne(datasets.source, 'layer'), ne(datasets.indexVersion, NAME_INDEX_VERSION)),
    );
  if (stale.some(({ version }) => version > NAME_INDEX_VERSION))
    throw new OperatorError('This database was indexed by a newer release of unmap. Upgrade unmap to open it.');
  if (stale.length > 0) log('info', 'upgrading the search index, which takes about a minute for all of Canada');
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
