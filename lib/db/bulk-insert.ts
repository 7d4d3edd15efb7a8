import { getTableColumns, getTableName, type InferInsertModel } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Database } from './connection';

/** Each batch is one short statement, since the embedded database serves nobody else while it runs. */
const BATCH_ROWS = 1_000;
const BATCH_CHARACTERS = 1_000_000;

/** Inserts a stream of rows in batches, preparing one batch while the database takes the one before. */
export class BulkInsert<T extends PgTable> {
  private readonly statement: string;
  private readonly encoders: [key: string, encode: (value: unknown) => unknown][];
  private rows: string[] = [];
  private characters = 0;
  private inFlight: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly db: Database,
    table: T,
  ) {
    const columns = Object.entries(getTableColumns(table));
    const names = columns.map(([, column]) => `"${column.name}"`);
    const fields = columns.map(([key, column]) => `"${key}" ${column.getSQLType()}`);
    this.statement = `insert into ${getTableName(table)} (${names}) select * from json_to_recordset($1::text::json) as r(${fields})`;
    this.encoders = columns
      .filter(([, column]) => column.dataType === 'custom')
      .map(([key, column]) => [
        key,
        (value) => (Buffer.isBuffer(value) ? `\\x${value.toString('hex')}` : column.mapToDriverValue(value)),
      ]);
  }

  get isFull(): boolean {
    return this.rows.length >= BATCH_ROWS || this.characters >= BATCH_CHARACTERS;
  }

  /** The row is changed in place: copying it would cost more than all the rest. */
  add(row: InferInsertModel<T>): void {
    const encoded: Record<string, unknown> = row;
    for (const [key, encode] of this.encoders) encoded[key] &&= encode(encoded[key]);
    const json = JSON.stringify(encoded);
    this.rows.push(json);
    this.characters += json.length;
  }

  /** Sends what has been added, once the batch before it is in. */
  async send(): Promise<void> {
    const batch = `[${this.rows.join(',')}]`;
    this.rows = [];
    this.characters = 0;
    await this.inFlight;
    this.inFlight = this.db.$client.unsafe(this.statement, [batch], { prepare: true }).execute();
    // A failure is reported by the next call, not as an unhandled rejection.
    this.inFlight.catch(() => {});
  }

  async finish(): Promise<void> {
    if (this.rows.length > 0) await this.send();
    await this.inFlight;
  }
}
