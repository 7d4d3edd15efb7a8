import type { ReactNode } from 'react';
import { listKeys } from '@/lib/accounts/keys';
import { PLANS } from '@/lib/accounts/plans';
import { readAllowance } from '@/lib/accounts/usage';
import { readLiveData } from '@/lib/db/live-data';
import { exampleStreet } from '@/lib/discovery/example-street';
import { type PageProps, requireSignIn, type SignedInVisit } from '../page-props';
import { Shell } from '../shell';
import type { InLanguage } from '../text';
import { AllowanceWarning } from '../usage/allowance';
import { AuditList } from './audit-list';
import { KeyManager } from './key-manager';

async function Keys({ visit }: { visit: SignedInVisit }): Promise<ReactNode> {
  const {
    language,
    site: { db, apiUrl },
    person: { account, plan },
  } = visit;
  const [keys, allowance, { datasets }] = await Promise.all([
    listKeys(db, account),
    readAllowance(db, account, PLANS[plan]),
    readLiveData(db),
  ]);
  return (
    <>
      <AllowanceWarning language={language} allowance={allowance} />
      <KeyManager
        language={language}
        keys={keys}
        now={Date.now()}
        target={{ apiUrl, street: exampleStreet(datasets) }}
      />
      <AuditList visit={visit} />
    </>
  );
}

export async function KeysPage({ language, ...props }: InLanguage & PageProps): Promise<ReactNode> {
  const visit = await requireSignIn(language, props, 'keys');
  return (
    <Shell visit={visit} page="keys">
      <Keys visit={visit} />
    </Shell>
  );
}
