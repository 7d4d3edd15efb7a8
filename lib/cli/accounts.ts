import { record } from '@/lib/accounts/audit';
import { invite, listInvitations, withdrawInvitation } from '@/lib/accounts/invitations';
import { findKey } from '@/lib/accounts/keys';
import { invitationLink, type PageLanguage, resetLink } from '@/lib/accounts/links';
import {
  deletePerson,
  findPerson,
  listPeople,
  type Person,
  parseEmail,
  setPlan,
  setRevoked,
} from '@/lib/accounts/people';
import { dayOf } from '@/lib/accounts/periods';
import type { PlanId } from '@/lib/accounts/plans';
import type { Database } from '@/lib/db/connection';
import { OperatorError } from '@/lib/errors';
import { readSettings } from '@/lib/runtime/settings';
import { printTable } from './terminal';
import { withDatabase } from './with-store';

export async function personAt(db: Database, email: string): Promise<Person> {
  const person = await findPerson(db, parseEmail(email));
  if (person) return person;
  throw new OperatorError(`No account has the address ${email}. \`unmap account list\` shows them.`);
}

export async function listAccountsCommand(): Promise<void> {
  const [people, invited] = await withDatabase((db) => Promise.all([listPeople(db), listInvitations(db)]));
  printTable(
    ['EMAIL', 'PLAN', 'CREATED', 'KEYS', 'CALLS THIS MONTH', 'STATE'],
    [
      ...people.map(({ email, plan, createdAt, keys, calls, revokedAt }) => [
        email,
        plan,
        dayOf(createdAt.getTime()),
        String(keys),
        String(calls),
        revokedAt ? 'revoked' : 'active',
      ]),
      ...invited.map(({ email, plan, expiresAt }) => [
        email,
        plan,
        '-',
        '-',
        '-',
        `invited until ${dayOf(expiresAt.getTime())}`,
      ]),
    ],
  );
}

export async function inviteCommand(
  address: string,
  { plan, lang }: { plan: PlanId; lang: PageLanguage },
): Promise<void> {
  const email = parseEmail(address);
  const token = await withDatabase(async (db) => {
    if (await findPerson(db, email)) throw new OperatorError(`${email} has an account already.`);
    return invite(db, email, plan);
  });
  console.log(invitationLink(readSettings().siteUrl, lang, token));
}

export async function setPlanCommand(who: string, plan: PlanId): Promise<void> {
  await withDatabase(async (db) => {
    const { account } = await (who.includes('@') ? personAt(db, who) : findKey(db, who));
    await setPlan(db, account, plan);
  });
  console.log(`Its plan is now ${plan}.`);
}

export async function resetCommand(address: string, { lang }: { lang: PageLanguage }): Promise<void> {
  const settings = readSettings();
  const { resetToken } = await import('@/lib/accounts/auth');
  const token = await withDatabase(async (db) => {
    const { account, email } = await personAt(db, address);
    await record(db, { account, email: null }, 'reset_link_made');
    return resetToken({ db, settings }, email);
  });
  if (!token) throw new OperatorError(`No link could be made for ${address}.`);
  console.log(resetLink(settings.siteUrl, lang, token));
}

export async function revokeAccountCommand(email: string): Promise<void> {
  const outcome = await withDatabase(async (db) => {
    if (await withdrawInvitation(db, parseEmail(email))) return 'The invitation is withdrawn.';
    await setRevoked(db, await personAt(db, email), true);
    return 'Revoked.';
  });
  console.log(outcome);
}

export async function restoreAccountCommand(email: string): Promise<void> {
  await withDatabase(async (db) => setRevoked(db, await personAt(db, email), false));
  console.log('Restored.');
}

export async function deleteAccountCommand(email: string): Promise<void> {
  await withDatabase(async (db) => deletePerson(db, await personAt(db, email)));
  console.log('Deleted.');
}
