import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readSettings } from '@/lib/runtime/settings';
import { dumpDatabase, keysReread, PASSWORD, sql, Visitor } from '../support/dashboard';
import { TestDeployment } from '../support/deployment';
import { until } from '../support/machine';

// Only names: every request goes to the loopback port, as it would from a proxy.
const ORIGINS = { UNMAP_SITE_URL: 'https://maps.example.org', UNMAP_API_URL: 'https://api.example.org' };

test('sign-up is open on loopback, and elsewhere only if the operator says so', () => {
  const settings = [{}, { UNMAP_SIGN_UP: 'invite' }, ORIGINS, { ...ORIGINS, UNMAP_SIGN_UP: 'open' }];
  expect(settings.map((env) => readSettings(env).isSignUpOpen)).toEqual([true, false, false, true]);
  expect(() => readSettings({ UNMAP_SIGN_UP: 'yes' })).toThrow('UNMAP_SIGN_UP must be open or invite');
  expect(() => readSettings({ UNMAP_SMTP_URL: 'smtp://localhost' })).toThrow('UNMAP_MAIL_FROM must say');
});

describe('a public deployment, on two origins and with SMTP', () => {
  let app;
  const inbox = [];
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    async onData(stream, { envelope }, done) {
      const body = (await text(stream)).replaceAll('=\r\n', '').replaceAll('=3D', '=');
      inbox.push({ to: envelope.rcptTo.map(({ address }) => address), body });
      done();
    },
  });
  const invite = async (person, ...options) =>
    new URL(await app.unmap('account', 'invite', person.email, ...options)).searchParams.get('invitation');
  const signUp = (person, invitation) =>
    person.post('/sign-up', { email: person.email, password: PASSWORD, invitation });
  async function invited() {
    const person = new Visitor(app);
    await signUp(person, await invite(person));
    return person;
  }

  beforeAll(async () => {
    await once(smtp.listen(0, '127.0.0.1'), 'listening');
    const mail = {
      UNMAP_SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}`,
      UNMAP_MAIL_FROM: 'unmap@example.org',
    };
    app = await TestDeployment.create('embedded', {
      ...ORIGINS,
      ...mail,
      UNMAP_WORKERS: '1',
      UNMAP_TRUSTED_PROXIES: '1',
    });
    await app.start();
  });
  afterAll(async () => {
    await app.stop();
    smtp.close();
  });

  test('signing up takes an invitation, which is for one address and one use', async () => {
    const [person, other] = [new Visitor(app), new Visitor(app)];
    expect((await signUp(person)).body.problem).toBe('invitation_needed');
    expect((await person.request('/dashboard/sign-up')).body).not.toContain('type="password"');
    const invitation = await invite(person, '--plan', 'pro');
    expect(await app.unmap('account')).toMatch(new RegExp(`${person.email} +pro .*invited until`));
    expect(await dumpDatabase(app)).not.toContain(invitation);
    expect((await person.request(`/dashboard/sign-up?invitation=${invitation}`)).body).toContain(
      `value="${person.email}"`,
    );
    expect((await signUp(other, invitation)).body.problem).toBe('bad_link');
    expect((await signUp(person, invitation)).headers['set-cookie'][0]).toMatch(
      /^__Secure-.*HttpOnly; Secure; SameSite=Lax/,
    );
    expect((await person.request('/site-api/usage')).body.plan).toBe('pro');
    await person.ok('/delete-account', { password: PASSWORD });
    expect((await signUp(person, invitation)).body.problem).toBe('bad_link');
  });

  test('an invitation can be withdrawn, and expires', async () => {
    const person = new Visitor(app);
    const withdrawn = await invite(person);
    await app.unmap('account', 'revoke', person.email);
    expect((await signUp(person, withdrawn)).body.problem).toBe('bad_link');
    const expired = await invite(person);
    await sql(app, (db) => db`update invitations set expires_at = now() - interval '1 second'`);
    expect((await signUp(person, expired)).body.problem).toBe('bad_link');
  });

  test('a reset link is mailed, to the site whatever Host says, and the reply does not tell who has an account', async () => {
    const person = await invited();
    const ask = (email) =>
      person.post(
        '/forgot-password',
        { email, language: 'fr' },
        { host: 'unmap.internal', 'x-forwarded-host': 'example.net' },
      );
    expect([await ask('nobody@example.org'), await ask(person.email)]).toMatchObject(
      Array(2).fill({ status: 200, body: {} }),
    );
    await until(() => inbox.length > 0, 'the message');
    expect(inbox).toMatchObject([{ to: [person.email], body: expect.stringContaining('Ouvrez ce lien') }]);
    const [, token] = /https:\/\/maps\.example\.org\/fr\/dashboard\/reset-password\?token=(\w+)/.exec(inbox[0].body);
    await person.ok('/reset-password', { token, password: 'a new password' });
    expect((await person.signIn('a new password')).status).toBe(200);
    expect(app.server.stdout + app.server.stderr).not.toContain(token);
    expect(
      [await ask(person.email), await ask(person.email), await ask(person.email)].map(({ status }) => status),
    ).toEqual([200, 200, 429]);
  });

  test('one network address cannot try many accounts', async () => {
    const person = new Visitor(app);
    const from = (address, at) =>
      person.post(
        '/forgot-password',
        { email: `guess${at}@example.org` },
        { 'x-forwarded-for': `198.51.100.${at}, ${address}` },
      );
    for (let at = 0; at < 100; at++) expect((await from('192.0.2.1', at)).status).toBe(200);
    const signIn = (address) =>
      person.post('/sign-in', { email: person.email, password: PASSWORD }, { 'x-forwarded-for': address });
    expect([(await signIn('192.0.2.1')).status, (await signIn('192.0.2.2')).status]).toEqual([429, 401]);
  });

  test("the site's door is shut to visitors, open to an account, and not on the API's origin", async () => {
    const [visitor, person] = [new Visitor(app), await invited()];
    expect((await visitor.request('/site-api/layers', { headers: { 'x-api-key': app.key } })).body.code).toBe(
      'unauthorized',
    );
    expect((await visitor.request('/site-api/layers', { headers: { host: 'localhost' } })).status).toBe(401);
    const { headers, body: style } = await person.request('/site-api/styles/base.json');
    expect([headers['ratelimit-policy'], style.sources.basemap.tiles[0]]).toEqual([
      '"minute";q=1000;w=60, "month";q=100000',
      expect.stringMatching(/^https:\/\/maps\.example\.org\/site-api\/tiles\//),
    ]);
    await keysReread();
    expect((await person.request('/site-api/usage')).body.by_service).toEqual([{ service: 'maps', calls: 1 }]);
    expect((await new Visitor(app, ORIGINS.UNMAP_API_URL).request('/site-api/layers')).status).toBe(403);
  });

  test('with a demo allowance, visitors share it until it is spent', async () => {
    await app.stop();
    app.env.UNMAP_DEMO_CALLS = '3';
    await app.start();
    const codes = [];
    for (let call = 0; call < 4; call++)
      codes.push((await new Visitor(app).request('/site-api/layers/parks')).body.code);
    expect(codes).toEqual([undefined, undefined, undefined, 'quota_exceeded']);
    expect((await (await invited()).request('/site-api/layers')).status).toBe(200);
  });
});
