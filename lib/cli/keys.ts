import { parseKeySettings } from '@/lib/accounts/key-settings';
import { createKey, createLoneKey, findKey, listKeys, revokeKey, rotateKey } from '@/lib/accounts/keys';
import { LONGEST_OVERLAP_HOURS } from '@/lib/accounts/limits';
import { dayOf } from '@/lib/accounts/periods';
import type { PlanId } from '@/lib/accounts/plans';
import { OperatorError } from '@/lib/errors';
import { personAt, withDatabase } from './accounts';
import { printTable } from './terminal';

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
  const settings = parseKeySettings({
    name,
    scopes: scopes?.split(',').map((scope) => scope.trim()),
    origins: origin,
    expires,
  });
  const kind = test ? 'test' : 'live';
  const { key } = await withDatabase(async (db) =>
    account === undefined
      ? createLoneKey(db, plan, kind, settings)
      : createKey(db, { ...(await personAt(db, account)), email: null }, kind, settings),
  );
  console.log(key);
}

export async function listKeysCommand({ account }: { account?: string }): Promise<void> {
  const keys = await withDatabase(async (db) =>
    listKeys(db, account === undefined ? undefined : (await personAt(db, account)).account),
  );
  printTable(
    ['ID', 'KIND', 'PLAN', 'CREATED', 'STATE', 'CALLS THIS MONTH', 'ACCOUNT', 'NAME'],
    keys
      .toReversed()
      .map(({ id, kind, plan, createdAt, state, callsThisMonth, email, name }) => [
        id,
        kind,
        plan,
        dayOf(createdAt.getTime()),
        state,
        String(callsThisMonth),
        email ?? '-',
        name,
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
