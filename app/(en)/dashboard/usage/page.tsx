import type { ReactNode } from 'react';
import { type PageProps, pageMetadata } from '@/app/_dashboard/page-props';
import { UsagePage } from '@/app/_dashboard/usage/usage-page';

export const metadata = pageMetadata('en', 'usage');

export default function Page({ searchParams }: PageProps): ReactNode {
  return <UsagePage language="en" searchParams={searchParams} />;
}
