import type { ReactNode } from 'react';
import type { PageProps } from '@/app/_dashboard/page-props';
import { DashboardHome } from '@/app/_dashboard/people/entry-pages';

export default function Page({ searchParams }: PageProps): ReactNode {
  return <DashboardHome language="en" searchParams={searchParams} />;
}
