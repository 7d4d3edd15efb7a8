import type { PGlite } from '@electric-sql/pglite';

/**
 * Gives Postgres some protocol messages and returns its replies. PGlite's own `execProtocolRawSync` also parses each
 * reply and keeps it for good. Its streaming form does neither, and has sent them all by the time that it returns.
 */
export function exchange(database: PGlite, messages: Buffer): Buffer {
  const replies: Buffer[] = [];
  // Each is a view of Postgres's own memory, so it is copied.
  const onRawData = (bytes: Uint8Array): void => void replies.push(Buffer.from(bytes));
  void database.execProtocolRawStream(messages, { syncToFs: false, onRawData });
  return Buffer.concat(replies);
}
