import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import postgres from 'postgres';
import { findProgram, freePort, ordinaryUser, until } from './machine';

const DEBIAN_FOLDER = '/usr/lib/postgresql';

/**
 * Starts a throwaway server from the PostgreSQL that is installed. Nothing if there is none. `disks` may name
 * a folder for its `tables` and one for its `log`.
 */
export async function startPostgres({ replicaOf, disks = {} } = {}) {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort((a, b) => b - a) : [];
  const initdb = findProgram(
    'initdb',
    versions.map((version) => join(DEBIAN_FOLDER, version, 'bin')),
  );
  if (!initdb) return undefined;

  const folders = [disks.tables, disks.log].map((disk) => mkdtempSync(join(disk ?? tmpdir(), 'unmap-postgres-')));
  const [folder, logFolder] = folders;
  // PostgreSQL refuses to run as root.
  const user = ordinaryUser();
  if (user.uid) for (const each of folders) chownSync(each, user.uid, user.gid);
  const options = { ...user, cwd: folder, stdio: 'ignore' };
  const programs = dirname(realpathSync(initdb));
  if (replicaOf)
    execFileSync(
      join(programs, 'pg_basebackup'),
      ['-D', folder, '-d', replicaOf.url, '-R', '-c', 'fast', '--no-sync'],
      options,
    );
  else
    execFileSync(
      initdb,
      ['-D', folder, '-X', logFolder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync'],
      options,
    );

  const port = await freePort();
  const args = ['-D', folder, '-p', String(port), '-h', '127.0.0.1', '-k', '', '-c', 'fsync=off'];
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  let server;
  async function start() {
    server = spawn(join(programs, 'postgres'), args, options);
    await until(() => query(url, 'select 1').catch(() => false), 'PostgreSQL to start');
  }
  async function end(signal) {
    if (server.kill(signal)) await once(server, 'exit');
  }
  await start();
  return {
    url,
    pid: server.pid,
    /** Ends it with no checkpoint, so that it must recover from its log. */
    crash: () => end('SIGQUIT'),
    restart: start,
    async stop() {
      await end('SIGINT');
      for (const each of folders) rmSync(each, { recursive: true });
    },
  };
}

export async function query(url, text) {
  const sql = postgres(url, { max: 1, onnotice: () => {} });
  return sql.unsafe(text).finally(() => sql.end());
}

export async function createDatabase(serverUrl) {
  const name = `unmap_${randomBytes(6).toString('hex')}`;
  await query(serverUrl, `create database ${name}`);
  return Object.assign(new URL(serverUrl), { pathname: name }).href;
}
