import type { ReactNode } from 'react';
import { type PageProps, pageMetadata } from '@/app/_dashboard/page-props';
import { SignUpPage } from '@/app/_dashboard/people/entry-pages';

export const metadata = pageMetadata('en', 'sign-up');

export default function Page({ searchParams }: PageProps): ReactNode {
  return <SignUpPage language="en" searchParams={searchParams} />;
}
