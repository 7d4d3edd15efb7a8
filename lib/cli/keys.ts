import { parseKeySettings } from '@/lib/accounts/key-settings';
import { createKey, createLoneKey, findKey, listKeys, revokeKey, rotateKey } from '@/lib/accounts/keys';
import { LONGEST_OVERLAP_HOURS } from '@/lib/accounts/limits';
import { dayOf } from '@/lib/accounts/periods';
import type { PlanId } from '@/lib/accounts/plans';
import { OperatorError } from '@/lib/errors';
import { personAt } from './accounts';
import { printTable } from './terminal';
import { withDatabase } from './with-store';

interface CreateOptions {
  plan: PlanId;
  account?: string;
  name: string;
  test?: boolean;
  scopes?: string;
  origin?: string[];
  expires?: string;
}

export async function createKeyCommand({
  plan,
  account,
  name,
  test,
  scopes,
  origin = [],
  expires,
}: CreateOptions): Promise<void> {
  // The dashboard's empty field means never, but here it is more likely a variable that was not set.
  if (expires === '')
    throw new OperatorError('--expires needs a day, such as 2030-12-31. Leave it out for a key that never expires.');
  const settings = parseKeySettings({
    name,
    scopes: scopes?.split(',').map((scope) => scope.trim()),
    origins: origin,
    expires,
  });
  const kind = test ? 'test' : 'live';
  const { key } = await withDatabase(async (db) => {
    if (account === undefined) return createLoneKey(db, plan, kind, settings);
    const person = await personAt(db, account);
    if (person.revokedAt)
      throw new OperatorError(
        `That account is revoked, so its keys do not work. Run \`unmap account restore ${person.email}\` first.`,
      );
    return createKey(db, { ...person, email: null }, kind, settings);
  });
  console.log(key);
}

export async function listKeysCommand({ account }: { account?: string }): Promise<void> {
  const keys = await withDatabase(async (db) =>
    listKeys(db, account === undefined ? undefined : (await personAt(db, account)).account),
  );
  printTable(
    // Scripts read these by position, so a new column goes last.
    ['ID', 'KIND', 'PLAN', 'CREATED', 'STATE', 'CALLS THIS MONTH', 'NAME', 'ACCOUNT', 'ENDING', 'EXPIRES', 'SCOPES'],
    keys
      .toReversed()
      .map(({ id, kind, plan, createdAt, state, callsThisMonth, name, email, ending, expiresAt, scopes }) => [
        id,
        kind,
        plan,
        dayOf(createdAt.getTime()),
        state,
        String(callsThisMonth),
        name || '-',
        email ?? '-',
        ending || '-',
        // The last day on which it works, as --expires takes it.
        expiresAt ? dayOf(expiresAt.getTime() - 1) : 'never',
        scopes.join(',') || 'all',
      ]),
  );
}

export async function rotateKeyCommand(idOrKey: string, { overlap }: { overlap: string }): Promise<void> {
  if (!/^\d+(?:\.\d+)?$/.test(overlap) || Number(overlap) > LONGEST_OVERLAP_HOURS)
    throw new OperatorError(`--overlap must be from 0 to ${LONGEST_OVERLAP_HOURS} hours.`);
  const { key } = await withDatabase(async (db) => {
    const { id, account } = await findKey(db, idOrKey);
    return rotateKey(db, { account, email: null }, id, Number(overlap));
  });
  console.log(key);
}

export async function revokeKeyCommand(idOrKey: string): Promise<void> {
  await withDatabase(async (db) => {
    const { id, account } = await findKey(db, idOrKey);
    await revokeKey(db, { account, email: null }, id);
  });
  console.log('Revoked.');
}
