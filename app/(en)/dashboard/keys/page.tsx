import type { ReactNode } from 'react';
import { KeysPage } from '@/app/_dashboard/keys/keys-page';
import { type PageProps, pageMetadata } from '@/app/_dashboard/page-props';

export const metadata = pageMetadata('en', 'keys');

export default function Page({ searchParams }: PageProps): ReactNode {
  return <KeysPage language="en" searchParams={searchParams} />;
}
