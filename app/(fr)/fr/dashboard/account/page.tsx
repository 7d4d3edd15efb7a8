import type { ReactNode } from 'react';
import { type PageProps, pageMetadata } from '@/app/_dashboard/page-props';
import { AccountPage } from '@/app/_dashboard/people/account-page';

export const metadata = pageMetadata('fr', 'account');

export default function Page({ searchParams }: PageProps): ReactNode {
  return <AccountPage language="fr" searchParams={searchParams} />;
}
