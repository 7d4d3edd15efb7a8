import { describe, expect, test } from 'vitest';
import { dumpDatabase, keysReread, PASSWORD, sql, Visitor } from '../../support/dashboard';

export function peopleSuite(context) {
  const works = async (key) => (await context.app.request('/layers', { key })).status === 200;

  describe('people', () => {
    test('sign up, out and in, by either loopback name and in any case', async () => {
      const person = await Visitor.signedUp(context.app);
      const { cookie } = person;
      await person.ok('/sign-out');
      expect(person.cookie).toBe('');
      expect((await person.request('/dashboard-api/usage.csv', { headers: { cookie } })).status).toBe(401);
      expect((await person.signIn('not the password')).body.problem).toBe('wrong_credentials');

      const other = person.elsewhere(context.app.url.replace('localhost', '127.0.0.1'));
      const { headers } = await other.post('/sign-in', {
        email: ` ${person.email.toUpperCase()} `,
        password: PASSWORD,
      });
      expect(headers['set-cookie'][0]).toMatch(/HttpOnly; SameSite=Lax/);
      expect(await other.isSignedIn()).toBe(true);
    });

    test('a bad sign-up is refused with its cause', async () => {
      const person = await Visitor.signedUp(context.app);
      const signUp = (email, password) => person.elsewhere().problem('/sign-up', { email, password });
      expect(await signUp(person.email, PASSWORD)).toBe('email_taken');
      expect(await signUp('nobody', PASSWORD)).toBe('bad_email');
      expect(await signUp('new@example.org', 'short')).toBe('bad_password');
      expect(await signUp('new@example.org', 'x'.repeat(129))).toBe('bad_password');
      expect(await signUp(7, PASSWORD)).toBe('bad_request');
    });

    test('ten wrong passwords, even sent together, stop sign-in for that address until the time is up', async () => {
      const [person, other] = [(await Visitor.signedUp(context.app)).elsewhere(), await Visitor.signedUp(context.app)];
      const replies = await Promise.all(Array.from({ length: 14 }, () => person.signIn('not the password')));
      expect(replies.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
      expect((await person.signIn()).body).toMatchObject({ problem: 'too_many_attempts', values: ['15'] });
      expect((await other.signIn()).status).toBe(200);
      await sql(context.app, (db) => db`update attempts set expires_at = now() - interval '1 second'`);
      expect((await person.signIn()).status).toBe(200);
    });

    test('changing the password takes the old one, ends other sessions and cancels reset links', async () => {
      const person = await Visitor.signedUp(context.app);
      const other = person.elsewhere();
      await other.signIn();
      const token = new URL(await context.app.unmap('account', 'reset', person.email)).searchParams.get('token');
      expect(await person.problem('/change-password', { current: 'not it', password: 'a new password' })).toBe(
        'wrong_password',
      );
      await person.ok('/change-password', { current: PASSWORD, password: 'a new password' });
      expect([await person.isSignedIn(), await other.isSignedIn()]).toEqual([true, false]);
      expect(await other.problem('/reset-password', { token, password: PASSWORD })).toBe('bad_link');
      expect([(await other.signIn()).status, (await other.signIn('a new password')).status]).toEqual([401, 200]);
    });

    test("with no SMTP, the operator's link resets a password once", async () => {
      const person = await Visitor.signedUp(context.app);
      expect(await person.problem('/forgot-password', { email: person.email })).toBe('no_mail');
      const link = new URL(await context.app.unmap('account', 'reset', person.email, '--lang', 'fr'));
      const token = link.searchParams.get('token');
      expect(link.origin + link.pathname).toBe(`${context.app.url}/fr/dashboard/reset-password`);
      expect(await dumpDatabase(context.app)).not.toContain(token);
      await person.elsewhere().ok('/reset-password', { token, password: 'a new password' });
      expect(await person.isSignedIn()).toBe(false);
      expect(await person.problem('/reset-password', { token, password: 'another password' })).toBe('bad_link');
      expect((await person.signIn('a new password')).status).toBe(200);
    });

    test('deleting an account takes its password, stops its keys and leaves nothing of it', async () => {
      const person = await Visitor.signedUp(context.app);
      const { key, id } = await person.createKey();
      expect(await person.problem('/delete-account', { password: 'not it' })).toBe('wrong_password');
      expect(await works(key)).toBe(true);
      await person.ok('/delete-account', { password: PASSWORD });
      await keysReread();
      expect([await works(key), person.cookie, (await person.signIn()).status]).toEqual([false, '', 401]);
      expect(await dumpDatabase(context.app)).not.toMatch(new RegExp(`${person.email}|${id}`));
      expect(context.app.server.stderr).not.toContain('could not be saved');
    });

    test('the operator lists, re-plans, revokes, restores and deletes an account', async () => {
      const { app } = context;
      const person = await Visitor.signedUp(app);
      const key = await app.unmap('key', 'create', '--account', person.email, '--name', 'issued');
      await person.spend(42);
      await app.unmap('account', 'plan', person.email, 'pro');
      expect(await app.unmap('account', 'list')).toMatch(
        new RegExp(`^${person.email} +pro +[\\d-]+ +1 +42 +active$`, 'm'),
      );
      expect((await app.request('/layers', { key })).headers.get('ratelimit-policy')).toMatch(/^"minute";q=10000;/);
      expect((await app.unmap('key', 'list', '--account', person.email)).split('\n')).toHaveLength(2);

      await app.unmap('account', 'revoke', person.email);
      await keysReread();
      expect([await works(key), await person.isSignedIn()]).toEqual([false, false]);
      expect((await person.signIn()).body.problem).toBe('account_revoked');
      expect(await app.unmap('key', 'list', '--account', person.email)).toContain(' revoked ');
      expect(await app.launch(['key', 'create', '--account', person.email]).done).toMatchObject({
        code: 1,
        stdout: '',
        stderr: expect.stringContaining(`unmap account restore ${person.email}`),
      });
      await app.unmap('account', 'restore', person.email);
      expect([await works(key), (await person.signIn()).status]).toEqual([true, 200]);
      const { body: page } = await person.request('/dashboard/keys');
      expect(page.replaceAll('<!-- -->', '')).toContain('<td>The operator</td><td>Changed the plan to <strong>pro');

      await app.unmap('account', 'delete', person.email);
      expect(await app.launch(['account', 'plan', person.email, 'dev']).done).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(`No account has the address ${person.email}`),
      });
    });

    test('sign-in leads only to a page of this site', async () => {
      const person = await Visitor.signedUp(context.app);
      const destination = async (next) =>
        (await person.request(`/dashboard/sign-in?${new URLSearchParams({ next })}`)).headers.location;
      expect(await destination('/fr/docs?a=1')).toBe('/fr/docs?a=1');
      for (const next of [
        'https://example.org',
        '//example.org',
        '/\\example.org',
        '/.//example.org',
        '/\t/example.org',
      ])
        expect(await destination(next)).toBe('/dashboard/keys');
    });
  });
}
