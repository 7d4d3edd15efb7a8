// The embedded database's own process. Whoever needs it first starts it, and it ends when its last holder has gone.
import { rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { embeddedDatabaseFolder, privateSocket } from '@/lib/db/data-folder';
import { tryFolderLock } from '@/lib/db/file-lock';
import { messageOf } from '@/lib/errors';
import { Bridge } from './bridge';
import { keepLogShort } from './checkpoints';
import { openDatabase } from './open';
import { EXIT_LOCKED, HOLD_REQUEST, isCancelRequest } from './protocol';

const FIRST_HOLDER_WAIT_MS = 3_000;
/** Long enough for the workers of a supervisor that was killed to finish their requests and save their counts. */
const LAST_CLIENT_WAIT_MS = 8_000;

async function main(dataDir: string): Promise<void> {
  process.title = 'unmap database';
  process.umask(0o077);
  if (!tryFolderLock(dataDir, 'database')) process.exit(EXIT_LOCKED);
  const database = await openDatabase(embeddedDatabaseFolder(dataDir));
  const bridge = new Bridge(database);
  const stopCheckpoints = keepLogShort(bridge);
  const holders = new Set<Socket>();
  const clients = new Set<Socket>();
  /** Its socket closes with this process, which tells it that everything has stopped. */
  let lastHolder: Socket | undefined;
  let stopTimer = setTimeout(stop, FIRST_HOLDER_WAIT_MS);
  let stopping = false;

  async function stop(): Promise<void> {
    if (stopping) return;
    stopping = true;
    stopCheckpoints();
    server.close();
    await Promise.all(Array.from(clients, (client) => new Promise((closed) => client.once('close', closed).destroy())));
    await database.close();
    process.exit(0);
  }

  function hold(holder: Socket): void {
    clearTimeout(stopTimer);
    lastHolder?.destroy();
    lastHolder = undefined;
    holders.add(holder);
    holder.on('end', () => release(holder)).on('close', () => release(holder));
    holder.write(HOLD_REQUEST);
  }

  function release(holder: Socket): void {
    if (!holders.delete(holder)) return;
    if (holders.size > 0) return void holder.destroy();
    lastHolder = holder;
    stopTimer = setTimeout(stop, clients.size > 0 ? LAST_CLIENT_WAIT_MS : 0);
  }

  function serve(client: Socket): void {
    bridge.accept(client);
    clients.add(client);
    client.on('close', () => {
      clients.delete(client);
      if (lastHolder && clients.size === 0) void stop();
    });
  }

  const server = createServer({ allowHalfOpen: true }, (socket) => {
    socket.on('error', () => socket.destroy());
    socket.once('data', (startup) => {
      // PGlite cannot cancel a query, and Postgres answers any such request by hanging up.
      if (stopping || isCancelRequest(startup)) socket.destroy();
      else if (startup.equals(HOLD_REQUEST)) hold(socket);
      else serve(socket);
    });
  });
  const socketPath = privateSocket(dataDir, 'database');
  if (process.platform !== 'win32') rmSync(socketPath, { force: true });
  server.listen(socketPath);
  process.on('SIGTERM', stop);
}

main(process.argv[2] ?? '').catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
