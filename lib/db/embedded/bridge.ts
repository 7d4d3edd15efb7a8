import type { Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import { exchange } from './exchange';

const message = (type: string, body: Buffer): Buffer => {
  const head = Buffer.alloc(5, type);
  head.writeInt32BE(body.length + 4, 1);
  return Buffer.concat([head, body]);
};
const code = (type: string): number => type.charCodeAt(0);

const [PARSE, QUERY, SYNC, IDLE] = ['P', 'Q', 'S', 'I'].map(code);
/**
 * The messages that may be passed on, each with Postgres's limit on its size. At any other, Terminate included,
 * Postgres ends the session, which here is everyone's.
 */
const LARGEST = new Map<number | undefined, number>([
  ...Array.from('BPQd', (type) => [code(type), 2 ** 30 - 2] as const),
  ...Array.from('CDEHScf', (type) => [code(type), 10_000] as const),
]);
const SYNC_MESSAGE = message('S', Buffer.alloc(0));
const PARAMETERS = { client_encoding: 'UTF8', standard_conforming_strings: 'on', integer_datetimes: 'on' };
const WELCOME = Buffer.concat([
  message('R', Buffer.alloc(4)),
  ...Object.entries(PARAMETERS).map(([name, value]) => message('S', Buffer.from(`${name}\0${value}\0`))),
  message('K', Buffer.alloc(8)),
  message('Z', Buffer.from('I')),
]);
/** A client that stops in mid-transaction (Ctrl-Z) would otherwise block everyone for good. */
const LONGEST_SILENT_HOLD_MS = 30_000;

/** Postgres goes by a name's first 63 bytes, and could not be asked to close a very long one. */
function statementName(parse: Buffer): string {
  return parse.toString('utf8', 0, Math.min(parse.indexOf(0), 63));
}

interface Client {
  socket: Socket;
  chunks: Buffer[];
  buffered: number;
  /** Bytes needed before the next message is whole. */
  needed: number;
  statements: Set<string>;
  gone: boolean;
}

/**
 * Lets several Postgres clients share PGlite's one session. A client holds the session from its first message
 * until the server says that it is idle, so that extended queries and transactions never interleave.
 */
export class Bridge {
  private holder: Client | undefined;
  private readonly waiting = new Set<Client>();

  constructor(private readonly database: PGlite) {}

  /** Takes over a socket whose startup message has been read. */
  accept(socket: Socket): void {
    const client: Client = { socket, chunks: [], buffered: 0, needed: 5, statements: new Set(), gone: false };
    socket.on('data', (chunk) => {
      client.chunks.push(chunk);
      client.buffered += chunk.length;
      if (client.buffered >= client.needed) this.enqueue(client);
    });
    socket.on('end', () => socket.destroy());
    socket.on('close', () => {
      client.gone = true;
      this.enqueue(client);
    });
    socket.setTimeout(LONGEST_SILENT_HOLD_MS);
    socket.on('timeout', () => this.holder === client && socket.destroy());
    socket.write(WELCOME);
  }

  /** Runs a statement between clients' requests, unless one of them holds the session. */
  runIfIdle(statement: string): void {
    if (!this.holder) exchange(this.database, message('Q', Buffer.from(`${statement}\0`)));
  }

  private enqueue(client: Client): void {
    this.waiting.add(client);
    for (let next = this.nextTurn(); next; next = this.nextTurn()) {
      this.waiting.delete(next);
      if (next.gone) this.cleanUpAfter(next);
      else this.serve(next);
    }
  }

  private nextTurn(): Client | undefined {
    if (!this.holder) return this.waiting.values().next().value;
    return this.waiting.has(this.holder) ? this.holder : undefined;
  }

  /** Runs the client's whole messages, up to the first that ends a request. */
  private serve(client: Client): void {
    const input = client.chunks.length === 1 && client.chunks[0] ? client.chunks[0] : Buffer.concat(client.chunks);
    const sizeAt = (at: number): number => (at + 5 > input.length ? 5 : 1 + input.readInt32BE(at + 1));
    let end = 0;
    let finished = false;
    while (!finished && end + 5 <= input.length) {
      const [type, size] = [input[end], sizeAt(end)];
      if (size < 5 || size > (LARGEST.get(type) ?? 0)) return void client.socket.destroy();
      if (end + size > input.length) break;
      if (type === PARSE) client.statements.add(statementName(input.subarray(end + 5, end + size)));
      finished = type === SYNC || type === QUERY;
      end += size;
    }
    client.chunks = end < input.length ? [input.subarray(end)] : [];
    client.buffered = input.length - end;
    client.needed = sizeAt(end);
    if (client.buffered >= client.needed) this.waiting.add(client);
    if (end === 0) return;

    const output = exchange(this.database, input.subarray(0, end));
    this.holder = finished && output.at(-1) === IDLE ? undefined : client;
    if (output.length > 0) client.socket.write(output);
  }

  private cleanUpAfter(client: Client): void {
    const run = (bytes: Buffer): void => void exchange(this.database, bytes);
    if (this.holder === client) {
      // Sync alone would commit a half-sent request. A statement that fails makes it roll back instead.
      run(message('P', Buffer.from('\0abandoned\0\0\0')));
      run(SYNC_MESSAGE);
      run(message('Q', Buffer.from('rollback\0')));
      this.holder = undefined;
    }
    const closes = [...client.statements].map((name) => message('C', Buffer.from(`S${name}\0`)));
    run(Buffer.concat([...closes, SYNC_MESSAGE]));
  }
}
