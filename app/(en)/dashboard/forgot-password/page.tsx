import type { ReactNode } from 'react';
import { type PageProps, pageMetadata } from '@/app/_dashboard/page-props';
import { ForgotPasswordPage } from '@/app/_dashboard/people/entry-pages';

export const metadata = pageMetadata('en', 'forgot-password');

export default function Page({ searchParams }: PageProps): ReactNode {
  return <ForgotPasswordPage language="en" searchParams={searchParams} />;
}
