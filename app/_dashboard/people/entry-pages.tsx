import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { findInvitation } from '@/lib/accounts/invitations';
import { dashboardPath, pathOnThisSite } from '@/lib/accounts/links';
import { hasPeople } from '@/lib/accounts/people';
import { PLANS } from '@/lib/accounts/plans';
import { type PageName, type PageProps, readVisit, type Visit } from '../page-props';
import { type InLanguage, TEXT } from '../text';
import { ForgotPasswordForm, ResetPasswordForm, SignInForm, SignUpForm } from './forms';
import styles from './people.module.css';

interface EntryProps extends InLanguage {
  page: PageName;
  lead?: string;
  footer: ReactNode;
  children: ReactNode;
}

function Entry({ language, page, lead, footer, children }: EntryProps): ReactNode {
  return (
    <main id="main" className={styles.entry}>
      <div className="card">
        <h1>{TEXT[language].titles[page]}</h1>
        {lead && <p className="quiet">{lead}</p>}
        {children}
      </div>
      <p className="quiet">{footer}</p>
    </main>
  );
}

function BackToSignIn({ language }: InLanguage): ReactNode {
  return <a href={dashboardPath(language, '/sign-in')}>{TEXT[language].people.backToSignIn}</a>;
}

/** Where to go once signed in, and the query that hands it on to the other form. */
function destination({ language, query }: Visit): { next: string; handOn: string } {
  const next = pathOnThisSite(query.next);
  return { next: next ?? dashboardPath(language, '/keys'), handOn: next ? `?${new URLSearchParams({ next })}` : '' };
}

export async function SignInPage({ language, ...props }: InLanguage & PageProps): Promise<ReactNode> {
  const visit = await readVisit(language, props);
  const { next, handOn } = destination(visit);
  if (visit.person) redirect(next);
  const { people, failures } = TEXT[language];
  const news = new Map([
    ['reset', people.passwordSet],
    ['deleted', people.deleted],
  ]).get(visit.query.done ?? '');
  const footer = visit.site.settings.isSignUpOpen ? (
    <>
      {people.noAccount} <a href={dashboardPath(language, `/sign-up${handOn}`)}>{people.toSignUp}</a>
    </>
  ) : (
    failures.invitation_needed
  );
  return (
    <Entry language={language} page="sign-in" lead={people.signInLead} footer={footer}>
      {news && (
        <p role="status" className="notice good">
          {news}
        </p>
      )}
      <SignInForm language={language} next={next} />
      <a className={styles.forgot} href={dashboardPath(language, '/forgot-password')}>
        {people.forgot}
      </a>
    </Entry>
  );
}

export async function SignUpPage({ language, ...props }: InLanguage & PageProps): Promise<ReactNode> {
  const visit = await readVisit(language, props);
  const { site, query, person } = visit;
  const { next, handOn } = destination(visit);
  const invitation = query.invitation ? await findInvitation(site.db, query.invitation) : undefined;
  if (person && !invitation) redirect(next);
  const { people, failures, titles } = TEXT[language];
  const refusal = query.invitation
    ? !invitation && failures.bad_link
    : !site.settings.isSignUpOpen && failures.invitation_needed;
  const lead = invitation ? people.invitedLead : people.signUpLead(PLANS.dev.callsPerMonth);
  const footer = (
    <>
      {people.hasAccount} <a href={dashboardPath(language, `/sign-in${handOn}`)}>{titles['sign-in']}</a>
    </>
  );
  return (
    <Entry language={language} page="sign-up" lead={refusal ? undefined : lead} footer={footer}>
      {refusal ? (
        <p className="notice warning">{refusal}</p>
      ) : (
        <SignUpForm language={language} next={next} invitation={query.invitation} email={invitation?.email} />
      )}
    </Entry>
  );
}

export async function ForgotPasswordPage({ language, ...props }: InLanguage & PageProps): Promise<ReactNode> {
  const { mail } = (await readVisit(language, props)).site.settings;
  const { people, failures } = TEXT[language];
  return (
    <Entry
      language={language}
      page="forgot-password"
      lead={mail && people.forgotLead}
      footer={<BackToSignIn language={language} />}
    >
      {mail ? (
        <ForgotPasswordForm language={language} />
      ) : (
        <p className="notice">
          {failures.no_mail} {people.operatorRuns} <code>unmap account reset</code>
        </p>
      )}
    </Entry>
  );
}

export async function ResetPasswordPage({ language, ...props }: InLanguage & PageProps): Promise<ReactNode> {
  const { site, query } = await readVisit(language, props);
  const { token = '' } = query;
  const { isLiveResetToken } = await import('@/lib/accounts/auth');
  const isLive = await isLiveResetToken(site, token);
  return (
    <Entry language={language} page="reset-password" footer={<BackToSignIn language={language} />}>
      {isLive ? (
        <ResetPasswordForm language={language} token={token} />
      ) : (
        <p className="notice warning">{TEXT[language].failures.bad_link}</p>
      )}
    </Entry>
  );
}

/** Where nobody has an account yet, there is nothing to sign in to. */
export async function DashboardHome({ language, ...props }: InLanguage & PageProps): Promise<never> {
  const { person, site } = await readVisit(language, props);
  if (person) redirect(dashboardPath(language, '/keys'));
  const isFirst = site.settings.isSignUpOpen && !(await hasPeople(site.db));
  redirect(dashboardPath(language, isFirst ? '/sign-up' : '/sign-in'));
}
