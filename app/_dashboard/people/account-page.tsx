import type { ReactNode } from 'react';
import { PLANS } from '@/lib/accounts/plans';
import { localPath } from '@/lib/docs/pages';
import { type PageProps, requireSignIn } from '../page-props';
import { Badge } from '../parts';
import { Shell } from '../shell';
import { dayFormat, type InLanguage, TEXT } from '../text';
import { ChangePasswordForm, DeleteAccountForm } from './forms';
import styles from './people.module.css';

function Setting({ title, hint, children }: { title: string; hint: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className={`card ${styles.setting}`}>
      <h2>{title}</h2>
      <p className="quiet">{hint}</p>
      <div>{children}</div>
    </section>
  );
}

export async function AccountPage({ language, ...props }: InLanguage & PageProps): Promise<ReactNode> {
  const visit = await requireSignIn(language, props, 'account');
  const { email, plan, createdAt } = visit.person;
  const { callsPerMinute, callsPerMonth } = PLANS[plan];
  const { account, people } = TEXT[language];
  const plans = <a href={localPath('/docs/plans', language)}>{account.plans}</a>;
  return (
    <Shell visit={visit} page="account">
      <Setting
        title={account.profile}
        hint={
          <>
            {account.planHint} {plans}
          </>
        }
      >
        <dl>
          <dt>{people.email}</dt>
          <dd>{email}</dd>
          <dt>{account.plan}</dt>
          <dd>
            <Badge tone="water">{plan}</Badge>{' '}
            {callsPerMonth === Infinity ? account.noLimits : account.limits(callsPerMinute, callsPerMonth)}
          </dd>
          <dt>{account.since}</dt>
          <dd>{dayFormat(language)(createdAt)}</dd>
        </dl>
      </Setting>
      <Setting title={people.password} hint={account.changeHint}>
        <ChangePasswordForm language={language} email={email} />
      </Setting>
      <Setting title={account.delete} hint={account.deleteHint}>
        <DeleteAccountForm language={language} />
      </Setting>
    </Shell>
  );
}
