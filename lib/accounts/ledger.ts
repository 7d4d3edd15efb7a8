import { prepared } from '@/lib/db/prepared';
import type { Scope } from './key-settings';
import type { PlanId } from './plans';

interface KeyRow {
  id: string;
  account: string;
  plan: PlanId;
  scopes: Scope[];
  origins: string[];
  minute: number;
  minuteCalls: number;
  monthCalls: number;
}

/** A key that works, with what has been saved of its use. */
export const fetchKey = prepared<KeyRow, [hash: string, month: string]>(`
  select k.id, k.account, a.plan, k.scopes, k.origins, k.minute, k.minute_calls as "minuteCalls", (
    select coalesce(sum(u.calls), 0)::float8 from api_keys sibling join usage u on u.key = sibling.id
    where sibling.account = k.account and u.day >= $2::text::date
  ) as "monthCalls"
  from api_keys k join accounts a on a.id = k.account
  where k.hash = $1 and k.revoked_at is null and a.revoked_at is null and (k.expires_at is null or k.expires_at > now())
`);

/**
 * Saves all of the tallies or none. A meter numbers its saves from 1, and a number that has been seen does nothing,
 * so a save whose reply was lost can be sent again. A meter's first save also forgets those that are long gone.
 */
export const saveTallies = prepared<
  object,
  [keys: string[], services: string[], minutes: number[], calls: number[], meter: string, save: number]
>(`
  with unseen as (
    insert into meters (id, save, saved_at) values ($5::text::uuid, $6::float8, now())
    on conflict (id) do update set save = excluded.save, saved_at = excluded.saved_at where meters.save < excluded.save
    returning id
  ), forgotten as (
    delete from meters where $6::float8 = 1 and saved_at < now() - interval '30 days'
  ), tally as (
    select * from unnest($1::text[], $2::text[], $3::int[], $4::int[]) as t(key, service, minute, calls)
    where exists (select from unseen)
  ), locked as (
    select id from api_keys where id = any($1) order by id for no key update
  ), daily as (
    insert into usage (key, day, service, calls)
    select key, date '1970-01-01' + minute / 1440, service, sum(calls) from tally join locked on id = key group by 1, 2, 3
    on conflict (key, day, service) do update set calls = usage.calls + excluded.calls
  )
  update api_keys k
  set minute_calls = latest.calls + case when k.minute = latest.minute then k.minute_calls else 0 end, minute = latest.minute
  from (
    select distinct on (key) key, minute, sum(calls) as calls from tally join locked on id = key
    group by key, minute order by key, minute desc
  ) latest
  where k.id = latest.key and k.minute <= latest.minute
`);
