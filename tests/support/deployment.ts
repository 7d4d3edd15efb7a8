import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { openStore } from '@/lib/db/store';
import { freePort, ROOT, temporaryFolder, until } from './machine';
import { createDatabase } from './postgres';

export const postgresServer = process.env.UNMAP_TEST_POSTGRES;
export const DATABASES = postgresServer ? ['embedded', 'server'] : ['embedded'];

const SETTING = /^(?:UNMAP_|DATABASE_|PORT$|HOST$|NODE_ENV$|npm_)/;

/** Starts a program in a process group of its own, as a terminal would, and collects what it prints. */
export function launch(command, args, { env = {}, cwd = ROOT, user } = {}) {
  // The developer's own settings must never reach a test.
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SETTING.test(name)));
  const child = spawn(command, args, {
    ...user,
    cwd,
    env: { ...inherited, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const run = { child, stdout: '', stderr: '', code: undefined, ended: false };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      run[stream] += text;
    });
  }
  run.done = once(child, 'close').then(([code]) => Object.assign(run, { code, ended: true }));
  run.signal = (signal) => {
    if (!run.ended) process.kill(-child.pid, signal);
    return run.done;
  };
  run.prints = (pattern) =>
    until(
      () => {
        if (pattern.test(run.stdout + run.stderr)) return true;
        if (run.ended) throw new Error(`It ended without printing ${pattern}:\n${run.stdout}${run.stderr}`);
        return false;
      },
      `output that matches ${pattern}`,
      240_000,
    );
  return run;
}

/** A data folder and a database, driven through the real command and over HTTP. */
export class TestDeployment {
  running = [];
  command = [process.execPath, join(ROOT, 'bin/unmap.js')];

  static async create(database = 'embedded', env = {}, serverUrl = postgresServer) {
    const port = await freePort();
    const settings = { PORT: String(port), UNMAP_DATA_DIR: join(temporaryFolder(), 'data'), ...env };
    if (database === 'server') settings.DATABASE_URL = await createDatabase(serverUrl);
    return Object.assign(new TestDeployment(), { env: settings, url: `http://localhost:${port}` });
  }

  launch(args, env = {}, [program, ...first] = this.command) {
    const run = launch(program, [...first, ...args], { env: { ...this.env, ...env }, cwd: this.cwd, user: this.user });
    this.running.push(run);
    return run;
  }

  /** Runs a command that must succeed, and returns what it printed on standard output. */
  async unmap(...args) {
    const { code, stdout, stderr } = await this.launch(args).done;
    if (code !== 0) throw new Error(`unmap ${args.join(' ')} ended with ${code}:\n${stderr}`);
    return stdout.trim();
  }

  async start(args = ['start'], command = this.command) {
    this.server = this.launch(args, {}, command);
    await this.server.prints(/Ctrl-C/);
    this.key ??= await this.unmap('key', 'create', '--plan', 'unlimited');
    return this;
  }

  /** Serves through Next's route handlers alone, with the router as a server of its own. */
  async startPlainNext(options = ['-H', '127.0.0.1']) {
    const routerPort = await freePort();
    await this.launch(['router', '--port', String(routerPort)]).prints(/running at/);
    this.key = await this.unmap('key', 'create', '--plan', 'unlimited');
    const next = [process.execPath, join(ROOT, 'node_modules/next/dist/bin/next')];
    const env = { UNMAP_ROUTER_URL: `http://127.0.0.1:${routerPort}`, NEXT_TELEMETRY_DISABLED: '1' };
    await this.launch(['start', ...options], env, next).prints(/Ready/);
    return this;
  }

  async stop() {
    for (const run of this.running.splice(0).reverse()) await run.signal('SIGINT');
  }

  async withStore(work) {
    const store = await openStore({ dataDir: this.env.UNMAP_DATA_DIR, databaseUrl: this.env.DATABASE_URL });
    return work(store).finally(store.close);
  }

  async request(
    path,
    { params = {}, body, headers = {}, method = body === undefined ? 'GET' : 'POST', key = this.key } = {},
  ) {
    const query = String(new URLSearchParams(params));
    const response = await fetch(`${this.url}${path}${query && `?${query}`}`, {
      method,
      headers: {
        ...(key && { authorization: `Bearer ${key}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    const isJson = text && response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  /** The JSON of a call that must succeed. */
  async get(path, params, body) {
    const reply = await this.request(path, { params, body });
    if (reply.status !== 200)
      throw new Error(`${path} ${JSON.stringify(params ?? body)}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  post(path, body) {
    return this.get(path, undefined, body);
  }

  search(q, params = {}) {
    return this.get('/geocode/search', { q, ...params });
  }
}
