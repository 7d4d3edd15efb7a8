import type { ReactNode } from 'react';
import { type PageProps, pageMetadata } from '@/app/_dashboard/page-props';
import { SignUpPage } from '@/app/_dashboard/people/entry-pages';

export const metadata = pageMetadata('fr', 'sign-up');

export default function Page({ searchParams }: PageProps): ReactNode {
  return <SignUpPage language="fr" searchParams={searchParams} />;
}
