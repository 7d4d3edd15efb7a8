import { isAPIError } from 'better-auth/api';
import { z } from 'zod';
import {
  clientAttempts,
  countAttempt,
  forgetAttempts,
  mailAttempts,
  passwordAttempts,
  uncountAttempt,
} from '@/lib/accounts/attempts';
import { record } from '@/lib/accounts/audit';
import { authApi, cancelResetLinks, looksLikeResetToken, resetToken } from '@/lib/accounts/auth';
import { findInvitation, withdrawInvitation } from '@/lib/accounts/invitations';
import { LONGEST_PASSWORD, SHORTEST_PASSWORD } from '@/lib/accounts/limits';
import { resetLink } from '@/lib/accounts/links';
import { deletePerson, findPerson, openAccount, parseEmail } from '@/lib/accounts/people';
import { clientAddress } from '@/lib/gateway/forwarded';
import type { Site } from '@/lib/gateway/site-api';
import { log } from '@/lib/log';
import { Problem } from '@/lib/problems';
import { type Action, done, forPerson, readForm } from './action';

const text = z.string();

function checkNewPassword(password: string): void {
  if (password.length < SHORTEST_PASSWORD || password.length > LONGEST_PASSWORD)
    throw new Problem('bad_password', `A password has ${SHORTEST_PASSWORD} to ${LONGEST_PASSWORD} characters.`);
}

/** Turns better-auth's refusal into ours, and lets its failures through. */
function refusedAs(problem: Problem): (error: unknown) => never {
  return (error) => {
    throw isAPIError(error) && error.statusCode < 500 ? problem : error;
  };
}

const cookieOf = (request: Request): Headers => new Headers({ cookie: request.headers.get('cookie') ?? '' });
const badLink = (): Problem => new Problem('bad_link', 'This link has expired or has been used.');
const wrongPassword = (): Problem => new Problem('wrong_password', 'That is not the current password.');

/** Every check of a password goes through here. Only wrong ones use up the limits. */
async function withinAttempts<T>(site: Site, request: Request, email: string, check: () => Promise<T>): Promise<T> {
  const { db } = site;
  const client = clientAttempts(clientAddress(site, request));
  await countAttempt(db, client);
  await countAttempt(db, passwordAttempts(email));
  const result = await check();
  await forgetAttempts(db, passwordAttempts(email));
  await uncountAttempt(db, client);
  return result;
}

export const signUp: Action = async (site, request) => {
  const { db, settings } = site;
  const form = await readForm(request, z.object({ email: text, password: text, invitation: text.optional() }));
  const email = parseEmail(form.email);
  checkNewPassword(form.password);
  await countAttempt(db, clientAttempts(clientAddress(site, request)));
  const invitation = form.invitation ? await findInvitation(db, form.invitation) : undefined;
  if (form.invitation && invitation?.email !== email) throw badLink();
  if (!invitation && !settings.isSignUpOpen) throw new Problem('invitation_needed', 'Signing up takes an invitation.');
  const { headers, response } = await (await authApi(site))
    .signUpEmail({ body: { email, password: form.password, name: '' }, returnHeaders: true })
    .catch(refusedAs(new Problem('email_taken', 'That address has an account already.')));
  await openAccount(db, response.user, invitation?.plan ?? 'dev');
  await withdrawInvitation(db, email);
  return done({}, headers);
};

export const signIn: Action = async (site, request) => {
  const form = await readForm(request, z.object({ email: text, password: text }));
  const email = parseEmail(form.email);
  const api = await authApi(site);
  const { headers, response } = await withinAttempts(site, request, email, () =>
    api
      .signInEmail({ body: { email, password: form.password }, returnHeaders: true })
      .catch(refusedAs(new Problem('wrong_credentials', 'The address or the password is wrong.'))),
  );
  const person = await findPerson(site.db, email);
  if (person?.revokedAt) throw new Problem('account_revoked', 'The operator has revoked this account.');
  // A crash in the middle of signing up leaves a user without one.
  if (!person) await openAccount(site.db, response.user, 'dev');
  return done({}, headers);
};

export const signOut: Action = async (site, request) => {
  const { headers } = await (await authApi(site)).signOut({ headers: cookieOf(request), returnHeaders: true });
  return done({}, headers);
};

export const forgotPassword: Action = async (site, request) => {
  const form = await readForm(request, z.object({ email: text, language: z.enum(['en', 'fr']).default('en') }));
  const email = parseEmail(form.email);
  const { mail, siteUrl } = site.settings;
  if (!mail) throw new Problem('no_mail', 'This deployment sends no mail. Ask its operator for a link.');
  await countAttempt(site.db, clientAttempts(clientAddress(site, request)));
  await countAttempt(site.db, mailAttempts(email));
  const send = async (): Promise<void> => {
    const token = await resetToken(site, email);
    if (!token) return;
    const { mailResetLink } = await import('@/lib/accounts/mail');
    await mailResetLink(mail, email, resetLink(siteUrl, form.language, token), form.language);
  };
  // Not awaited, so that neither the reply nor its timing says whether the address has an account.
  send().catch((error: unknown) => log('error', 'a password reset could not be mailed', { error }));
  return done();
};

export const resetPassword: Action = async (site, request) => {
  const { token, password } = await readForm(request, z.object({ token: text, password: text }));
  checkNewPassword(password);
  if (!looksLikeResetToken(token)) throw badLink();
  await (await authApi(site)).resetPassword({ body: { token, newPassword: password } }).catch(refusedAs(badLink()));
  return done();
};

export const changePassword = forPerson(async (site, request, person) => {
  const { current, password } = await readForm(request, z.object({ current: text, password: text }));
  checkNewPassword(password);
  const api = await authApi(site);
  const body = { currentPassword: current, newPassword: password, revokeOtherSessions: true };
  const { headers } = await withinAttempts(site, request, person.email, () =>
    api.changePassword({ body, headers: cookieOf(request), returnHeaders: true }).catch(refusedAs(wrongPassword())),
  );
  await cancelResetLinks(site.db, person.userId);
  await record(site.db, person, 'password_changed');
  return done({}, headers);
});

export const deleteAccount = forPerson(async (site, request, person) => {
  const body = await readForm(request, z.object({ password: text }));
  const api = await authApi(site);
  await withinAttempts(site, request, person.email, () =>
    api.verifyPassword({ body, headers: cookieOf(request) }).catch(refusedAs(wrongPassword())),
  );
  await cancelResetLinks(site.db, person.userId);
  await deletePerson(site.db, person);
  return signOut(site, request);
});
