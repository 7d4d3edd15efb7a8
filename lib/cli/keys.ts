import { createKey, listKeys, revokeKey } from '@/lib/accounts/keys';
import type { PlanId } from '@/lib/accounts/plans';
import { OperatorError } from '@/lib/errors';
import { readSettings } from '@/lib/runtime/settings';
import { printTable } from './terminal';
import { withStore } from './with-store';

export async function createKeyCommand({
  plan,
  name,
  test,
}: {
  plan: PlanId;
  name: string;
  test?: boolean;
}): Promise<void> {
  console.log(await withStore(readSettings(), ({ db }) => createKey(db, { plan, name, kind: test ? 'test' : 'live' })));
}

export async function listKeysCommand(): Promise<void> {
  const keys = await withStore(readSettings(), ({ db }) => listKeys(db));
  printTable(
    ['ID', 'KIND', 'PLAN', 'CREATED', 'STATE', 'CALLS THIS MONTH', 'NAME'],
    keys.map(({ id, kind, plan, createdAt, revokedAt, callsThisMonth, name }) => [
      id,
      kind,
      plan,
      createdAt.toISOString().slice(0, 10),
      revokedAt ? 'revoked' : 'active',
      String(callsThisMonth),
      name,
    ]),
  );
}

export async function revokeKeyCommand(idOrKey: string): Promise<void> {
  if (!(await withStore(readSettings(), ({ db }) => revokeKey(db, idOrKey)))) {
    throw new OperatorError('No active key matches. `unmap key list` shows their ids.');
  }
  console.log('Revoked.');
}
