import type { Database } from '@/lib/db/connection';
import { prepared } from '@/lib/db/prepared';
import type { apiKeys } from '@/lib/db/schema/accounts';
import { DAY_MS, dayOf, endOfMonth, firstOfMonth } from './periods';
import { type Plan, WARNING_SHARE } from './plans';

export const MOST_DAYS = 366;

/** Days in UTC, both included. */
export interface UsageQuery {
  account: string;
  from: string;
  to: string;
  /** Only this key's calls. */
  key?: string;
}

export interface UsedKey {
  id: string;
  name: string;
  kind: (typeof apiKeys.$inferSelect)['kind'];
  ending: string;
  calls: number;
}

export interface DailyCalls {
  day: string;
  /** A service, or a key's id. */
  series: string;
  calls: number;
}

export interface UsageRow extends UsedKey {
  day: string;
  service: string;
}

export interface Allowance {
  used: number;
  /** Infinity on a plan that has none. */
  limit: number;
  remaining: number;
  isLow: boolean;
  resetsAt: Date;
}

/** Today and the days before it. */
export function lastDays(count: number): Pick<UsageQuery, 'from' | 'to'> {
  const now = Date.now();
  return { from: dayOf(now - (count - 1) * DAY_MS), to: dayOf(now) };
}

type Range = [account: string, from: string, to: string, key: string];

const IN_RANGE = `from api_keys k join usage u on u.key = k.id
  where k.account = $1::text::uuid and u.day between $2::text::date and $3::text::date and $4::text in ('', k.id)`;

function overRange<Row extends object>(text: string): (db: Database, query: UsageQuery) => Promise<Row[]> {
  const statement = prepared<Row, Range>(text);
  return (db, { account, from, to, key = '' }) => statement(db, account, from, to, key);
}

const dailyBy = (column: string): string =>
  `select u.day::text, u.${column} as series, sum(u.calls)::float8 as calls ${IN_RANGE} group by u.day, 2 order by u.day, 2`;

export const dailyByService = overRange<DailyCalls>(dailyBy('service'));
export const dailyByKey = overRange<DailyCalls>(dailyBy('key'));

/** The busiest first. */
export const usedKeys = overRange<UsedKey>(
  `select k.id, k.name, k.kind, k.ending, sum(u.calls)::float8 as calls ${IN_RANGE} group by k.id order by calls desc, k.id`,
);

export const usageRows = overRange<UsageRow>(
  `select u.day::text, u.service, k.id, k.name, k.kind, k.ending, u.calls::float8 ${IN_RANGE} order by u.day, k.id, u.service`,
);

const total = overRange<{ calls: number }>(`select coalesce(sum(u.calls), 0)::float8 as calls ${IN_RANGE}`);

export async function readAllowance(db: Database, account: string, { callsPerMonth: limit }: Plan): Promise<Allowance> {
  const now = Date.now();
  const [month] = await total(db, { account, from: firstOfMonth(now), to: 'infinity' });
  const used = month?.calls ?? 0;
  const remaining = Math.max(0, limit - used);
  return { used, limit, remaining, isLow: used >= limit * WARNING_SHARE, resetsAt: new Date(endOfMonth(now)) };
}

/** The calls of each day, or of each series. */
export function totalsBy(rows: DailyCalls[], field: 'day' | 'series'): Map<string, number> {
  const totals = new Map<string, number>();
  for (const row of rows) totals.set(row[field], (totals.get(row[field]) ?? 0) + row.calls);
  return totals;
}
