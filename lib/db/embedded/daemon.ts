// The embedded database's own process. Whoever needs it first starts it, and it ends when its last holder has gone.
import { existsSync, openAsBlob, readFileSync, renameSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { SESSION_SETTINGS } from '@/lib/db/connection';
import { privateSocket } from '@/lib/db/data-folder';
import { tryFolderLock } from '@/lib/db/file-lock';
import { messageOf } from '@/lib/errors';
import { packageFile } from '@/lib/package-files';
import { Bridge } from './bridge';
import { EXIT_LOCKED, HOLD_REQUEST } from './protocol';

const POSTGRES_MAJOR = '19';
const FIRST_HOLDER_WAIT_MS = 3_000;

async function openDatabase(folder: string): Promise<PGlite> {
  const { PGlite } = await import('@electric-sql/pglite');
  if (!existsSync(folder)) {
    // Made aside and renamed, so that an interrupted first start leaves no half-made database.
    const staging = `${folder}.new`;
    rmSync(staging, { recursive: true, force: true });
    const loadDataDir = await openAsBlob(packageFile('dist', 'empty-database.tar.gz'), { type: 'application/x-gzip' });
    await (await PGlite.create(staging, { loadDataDir })).close();
    renameSync(staging, folder);
  }
  const major = readFileSync(join(folder, 'PG_VERSION'), 'utf8').trim();
  if (major !== POSTGRES_MAJOR) {
    throw new Error(`${folder} was made by PostgreSQL ${major}, and this release embeds ${POSTGRES_MAJOR}.`);
  }
  const settings = Object.entries(SESSION_SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  return PGlite.create(folder, { startParams: [...PGlite.defaultStartParams, ...settings] });
}

async function main(dataDir: string): Promise<void> {
  process.title = 'unmap database';
  process.umask(0o077);
  if (!tryFolderLock(dataDir, 'database')) process.exit(EXIT_LOCKED);
  const database = await openDatabase(join(dataDir, 'postgres'));
  const bridge = new Bridge(database);
  const holders = new Set<Socket>();
  const clients = new Set<Socket>();
  let stopping = false;

  async function stop(): Promise<void> {
    if (stopping) return;
    stopping = true;
    server.close();
    await Promise.all(Array.from(clients, (client) => new Promise((closed) => client.once('close', closed).destroy())));
    await database.close();
    process.exit(0);
  }

  function release(holder: Socket): void {
    if (!holders.delete(holder)) return;
    // The last holder's socket closes with this process, which tells it that everything has stopped.
    if (holders.size === 0) void stop();
    else holder.destroy();
  }

  const server = createServer({ allowHalfOpen: true }, (socket) => {
    socket.on('error', () => socket.destroy());
    socket.once('data', (startup) => {
      if (stopping) socket.destroy();
      else if (startup.equals(HOLD_REQUEST)) {
        holders.add(socket);
        socket.on('end', () => release(socket)).on('close', () => release(socket));
        socket.write(HOLD_REQUEST);
      } else {
        bridge.accept(socket);
        clients.add(socket.on('close', () => clients.delete(socket)));
      }
    });
  });
  const socketPath = privateSocket(dataDir, 'database');
  if (process.platform !== 'win32') rmSync(socketPath, { force: true });
  server.listen(socketPath);
  setTimeout(() => holders.size === 0 && stop(), FIRST_HOLDER_WAIT_MS);
  process.on('SIGTERM', stop);
}

main(process.argv[2] ?? '').catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
