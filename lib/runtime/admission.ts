import type { IncomingHttpHeaders } from 'node:http';
import type { Server } from 'node:net';

/** What one route may have under way in one worker. A request takes one slot, and more for its body. */
export const SLOTS = 1024;
const BYTES_A_SLOT = 4096;
const MOST_SLOTS = 32;
const UNKNOWN_LENGTH_SLOTS = 8;

export function slotsFor(headers: IncomingHttpHeaders): number {
  if (headers['transfer-encoding']) return UNKNOWN_LENGTH_SLOTS;
  return Math.min(MOST_SLOTS, 1 + Math.floor(Number(headers['content-length'] ?? 0) / BYTES_A_SLOT));
}

/** Bounds the work under way, and so the memory. It does so by route, so that one that is stuck starves no other. */
export class Admission {
  underWay = 0;
  /** Requests refused so far. */
  shed = 0;
  private readonly taken = new Map<string, number>();

  /** If it says yes, the slots must be given back with `leave`. */
  enter(route: string, slots: number, isOverdue: boolean): boolean {
    const taken = (this.taken.get(route) ?? 0) + slots;
    if (isOverdue || taken > SLOTS) {
      this.shed++;
      return false;
    }
    this.taken.set(route, taken);
    this.underWay++;
    return true;
  }

  leave(route: string, slots: number): void {
    this.taken.set(route, (this.taken.get(route) ?? 0) - slots);
    this.underWay--;
  }
}

/** Not `server.maxConnections`: in a cluster, the primary hands a refused connection round without end. */
export function limitConnections(server: Server, most: number): void {
  let open = 0;
  const closed = (): void => void open--;
  server.on('connection', (socket) => {
    socket.once('close', closed);
    if (++open > most) socket.destroy();
  });
}
