import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { secondsLeftInMinute } from '@/lib/accounts/periods';

export const PASSWORD = 'un mot de passe éprouvé';

/** Each process reads a key again once its copy is half a second old. */
export const keysReread = () => sleep(600);

export async function roomInMinute(seconds) {
  if (secondsLeftInMinute(Date.now()) < seconds) await sleep(secondsLeftInMinute(Date.now()) * 1000);
}

let people = 0;

/** What a browser sends from one of the site's pages, with its cookies. `fetch` cannot set `Host`. */
export class Visitor {
  cookies = new Map();

  constructor(app, origin = app.env.UNMAP_SITE_URL ?? app.url) {
    Object.assign(this, { app, origin, email: `person${++people}@example.org` });
  }

  static async signedUp(app) {
    const visitor = new Visitor(app);
    await visitor.ok('/sign-up', { email: visitor.email, password: PASSWORD });
    return visitor;
  }

  get cookie() {
    return [...this.cookies].map((pair) => pair.join('=')).join('; ');
  }

  /** A header that is null is left out. */
  async request(path, { body, headers = {}, method = body === undefined ? 'GET' : 'POST' } = {}) {
    const usual = {
      host: new URL(this.origin).host,
      referer: `${this.origin}/dashboard`,
      'sec-fetch-site': 'same-origin',
      origin: method === 'GET' ? null : this.origin,
      cookie: this.cookie || null,
    };
    const sent = Object.fromEntries(Object.entries({ ...usual, ...headers }).filter(([, value]) => value !== null));
    const outgoing = httpRequest({
      host: '127.0.0.1',
      port: this.app.env.PORT,
      path,
      method,
      headers: sent,
      agent: false,
    });
    const [response] = await once(outgoing.end(Buffer.isBuffer(body) ? body : JSON.stringify(body)), 'response');
    for (const line of response.headers['set-cookie'] ?? []) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    const content = await text(response);
    const isJson = response.headers['content-type']?.includes('json');
    return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(content) : content };
  }

  post(action, body = {}, headers = {}) {
    return this.request(`/dashboard-api${action}`, { body, headers });
  }

  async ok(action, form) {
    const { status, body } = await this.post(action, form);
    if (status !== 200) throw new Error(`${action}: ${status} ${JSON.stringify(body)}`);
    return body;
  }

  async problem(action, form) {
    return (await this.post(action, form)).body.problem;
  }

  signIn(password = PASSWORD) {
    return this.post('/sign-in', { email: this.email, password });
  }

  async isSignedIn() {
    return (await this.request('/dashboard-api/usage.csv')).status === 200;
  }

  /** The same person in another browser. */
  elsewhere(origin = this.origin) {
    return Object.assign(new Visitor(this.app, origin), { email: this.email });
  }

  async createKey(settings = {}) {
    const { key } = await this.ok('/keys/create', { name: 'app', kind: 'live', ...settings });
    const [{ id }] = await sql(
      this.app,
      (db) => db`select id from api_keys where hash = encode(sha256(${key}::text::bytea), 'hex')`,
    );
    return { key, id };
  }

  /** Calls that were made earlier this month. */
  spend(calls) {
    return sql(
      this.app,
      (db) => db`insert into usage select 'site_' || a.id, (now() at time zone 'utc')::date, 'route', ${calls}::int
        from accounts a join users u on u.id = a.user_id where u.email = ${this.email}`,
    );
  }
}

export function sql(app, work) {
  return app.withStore(({ db }) => work(db.$client));
}

/** Every row of every table but those of the map's data, as text. */
export function dumpDatabase(app) {
  return sql(app, async (db) => {
    const tables =
      await db`select table_name as name from information_schema.tables t where table_schema = 'public' and not exists (
      select from information_schema.columns c where c.table_name = t.table_name and column_name = 'dataset')`;
    const rows = await Promise.all(tables.map(({ name }) => db`select t::text from ${db(name)} t`));
    return JSON.stringify(rows);
  });
}
