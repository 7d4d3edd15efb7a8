import type { ReactNode } from 'react';
import { type PageProps, pageMetadata } from '@/app/_dashboard/page-props';
import { SignInPage } from '@/app/_dashboard/people/entry-pages';

export const metadata = pageMetadata('fr', 'sign-in');

export default function Page({ searchParams }: PageProps): ReactNode {
  return <SignInPage language="fr" searchParams={searchParams} />;
}
