import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import type { DashboardText } from '@/content/dashboard/en';
import { dashboardPath, type PageLanguage } from '@/lib/accounts/links';
import type { Person } from '@/lib/accounts/people';
import { signedInPerson } from '@/lib/accounts/signed-in';
import { type Deployment, getDeployment } from '@/lib/runtime/deployment';
import { TEXT } from './text';

export type PageName = keyof DashboardText['titles'];

export interface PageProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** What each page of the dashboard starts from. */
export interface Visit {
  language: PageLanguage;
  site: Deployment;
  query: Record<string, string | undefined>;
  person: Person | undefined;
}

export function pageMetadata(language: PageLanguage, page: PageName): Metadata {
  return { title: { absolute: `${TEXT[language].titles[page]} · unmap` }, robots: { index: false }, alternates: null };
}

export async function readVisit(language: PageLanguage, { searchParams }: PageProps): Promise<Visit> {
  // Reading the headers comes first: it tells Next not to render this page when it builds.
  const requestHeaders = await headers();
  const site = getDeployment();
  const query = Object.fromEntries(
    Object.entries(await searchParams).map(([name, value]) => [name, [value].flat()[0]]),
  );
  return { language, site, query, person: await signedInPerson(site, requestHeaders) };
}

export type SignedInVisit = Visit & { person: Person };

export async function requireSignIn(language: PageLanguage, props: PageProps, page: PageName): Promise<SignedInVisit> {
  const { person, ...visit } = await readVisit(language, props);
  if (person) return { ...visit, person };
  redirect(
    `${dashboardPath(language, '/sign-in')}?${new URLSearchParams({ next: dashboardPath(language, `/${page}`) })}`,
  );
}
