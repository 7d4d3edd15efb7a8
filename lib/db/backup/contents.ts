import type postgres from 'postgres';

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

const NOUNS: [keyof Contents, one: string, many: string][] = [
  ['people', 'person', 'people'],
  ['keys', 'key', 'keys'],
  ['invitations', 'invitation', 'invitations'],
  ['agents', 'listed agent', 'listed agents'],
  ['calls', 'counted call', 'counted calls'],
];

/** Nothing if there is nothing. */
export function describeContents(contents: Contents): string | undefined {
  const parts = NOUNS.filter(([name]) => contents[name] > 0).map(
    ([name, one, many]) => `${contents[name].toLocaleString('en-CA')} ${contents[name] === 1 ? one : many}`,
  );
  return parts.join(', ') || undefined;
}
