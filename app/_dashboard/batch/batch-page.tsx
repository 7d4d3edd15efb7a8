import type { ReactNode } from 'react';
import { PLANS } from '@/lib/accounts/plans';
import { readAllowance } from '@/lib/accounts/usage';
import { readLiveData } from '@/lib/db/live-data';
import { listLayers } from '@/lib/layers/list';
import { type PageProps, requireSignIn, type SignedInVisit } from '../page-props';
import { Shell } from '../shell';
import type { InLanguage } from '../text';
import { Batch } from './batch';

async function BatchTerms({ visit: { language, site, person } }: { visit: SignedInVisit }): Promise<ReactNode> {
  const plan = PLANS[person.plan];
  const [{ remaining }, data] = await Promise.all([
    readAllowance(site.db, person.account, plan),
    readLiveData(site.db),
  ]);
  const layers = listLayers(data).map(({ id, display_name }) => ({ id, name: display_name[language] }));
  return <Batch language={language} terms={{ remaining, callsPerMinute: plan.callsPerMinute, layers }} />;
}

export async function BatchPage({ language, ...props }: InLanguage & PageProps): Promise<ReactNode> {
  const visit = await requireSignIn(language, props, 'batch');
  return (
    <Shell visit={visit} page="batch">
      <BatchTerms visit={visit} />
    </Shell>
  );
}
