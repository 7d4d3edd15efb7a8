import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dataFolder, privateSocket } from '@/lib/db/data-folder';
import { diskProblem } from '@/lib/db/free-space';
import { messageOf, OperatorError } from '@/lib/errors';
import { log } from '@/lib/log';
import { packageFile } from '@/lib/package-files';
import { EXIT_LOCKED, HOLD_REQUEST } from './protocol';

const START_TIMEOUT_MS = 120_000;

function requestHold(socketPath: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = connect(socketPath, () => socket.write(HOLD_REQUEST));
    socket.on('data', () => resolve(socket));
    socket.on('error', () => resolve(undefined)).on('close', () => resolve(undefined));
  });
}

async function startAndHold(dataDir: string): Promise<Socket> {
  const socketPath = privateSocket(dataDir, 'database');
  const logPath = join(dataFolder(dataDir, 'run'), 'database.log');
  let daemon: ChildProcess | undefined;
  for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await sleep(20)) {
    const socket = await requestHold(socketPath);
    if (socket) return socket;
    if (daemon?.exitCode && daemon.exitCode !== EXIT_LOCKED) {
      // On a full disk, the log could not be written either.
      const cause = diskProblem(dataDir) ?? readFileSync(logPath, 'utf8').trim().split('\n').at(-1);
      throw new OperatorError(`The embedded database did not start: ${cause}`);
    }
    if (daemon && daemon.exitCode === null && daemon.signalCode === null) continue;
    if (daemon) await sleep(200);
    // Detached, so that Ctrl-C in one terminal does not take the database from a command in another.
    const output = openSync(logPath, 'a', 0o600);
    daemon = spawn(process.execPath, [packageFile('dist', 'database.js'), dataDir], {
      detached: true,
      windowsHide: true,
      stdio: ['ignore', output, output],
    });
    daemon.unref();
    closeSync(output);
  }
  throw new OperatorError(`The embedded database did not start in time. See ${logPath}.`);
}

/** Keeps the embedded database running, restarting it if it dies, until the returned function is called. */
export async function holdEmbeddedDatabase(dataDir: string): Promise<() => Promise<void>> {
  let released = false;
  let socket = await startAndHold(dataDir);

  async function restart(): Promise<void> {
    if (!released) log('warn', 'the embedded database is down, and will be restarted');
    while (!released) {
      try {
        socket = await startAndHold(dataDir);
        log('info', 'the embedded database is back');
        if (released) socket.end();
        return void socket.once('close', restart);
      } catch (error) {
        log('error', 'the embedded database did not restart', { reason: messageOf(error) });
        await sleep(2_000);
      }
    }
  }
  socket.once('close', restart);

  return async () => {
    released = true;
    if (!socket.closed) await new Promise((closed) => socket.once('close', closed).end());
  };
}
