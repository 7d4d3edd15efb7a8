import type postgres from 'postgres';
import { counted } from '@/lib/plural';

export interface Contents {
  people: number;
  keys: number;
  invitations: number;
  agents: number;
  calls: number;
}

/** What a database holds that an operator would miss. A new one has none of it. */
export async function countContents(sql: postgres.TransactionSql): Promise<Contents> {
  const [contents] = await sql<[Contents]>`
    select (select count(*)::int from users) as people,
      (select count(*)::int from api_keys where kind in ('live', 'test')) as keys,
      (select count(*)::int from invitations) as invitations,
      (select count(*)::int from registry_agents) as agents,
      (select coalesce(sum(calls), 0)::float8 from usage) as calls
  `;
  return contents;
}

/** Nothing if there is nothing. */
export function describeContents({ people, keys, invitations, agents, calls }: Contents): string | undefined {
  const parts = [
    people && counted(people, 'person', 'people'),
    keys && counted(keys, 'key'),
    invitations && counted(invitations, 'invitation'),
    agents && counted(agents, 'listed agent'),
    calls && counted(calls, 'counted call'),
  ];
  return parts.filter(Boolean).join(', ') || undefined;
}
