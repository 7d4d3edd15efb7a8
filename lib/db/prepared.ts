import type { Database } from './connection';

/** A hand-written statement that each connection plans once. */
export function prepared<Row extends object, Parameters extends (string | number | string[] | number[])[]>(
  text: string,
): (db: Database, ...parameters: Parameters) => Promise<Row[]> {
  return (db, ...parameters) => db.$client.unsafe<Row[]>(text, parameters, { prepare: true });
}

/**
 * The condition that a row's dataset is among those in `$1`. It is not written with `= any`, so that the planner
 * is never drawn to the index on `dataset` in place of the one that the query was written for.
 */
export function isLive(table: string): string {
  return `array_position($1::int[], ${table}.dataset) is not null`;
}
