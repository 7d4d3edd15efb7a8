import type { ReactNode } from 'react';
import { type PageProps, pageMetadata } from '@/app/_dashboard/page-props';
import { ResetPasswordPage } from '@/app/_dashboard/people/entry-pages';

export const metadata = pageMetadata('fr', 'reset-password');

export default function Page({ searchParams }: PageProps): ReactNode {
  return <ResetPasswordPage language="fr" searchParams={searchParams} />;
}
