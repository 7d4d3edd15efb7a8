import type { ReactNode } from 'react';
import { BatchPage } from '@/app/_dashboard/batch/batch-page';
import { type PageProps, pageMetadata } from '@/app/_dashboard/page-props';

export const metadata = pageMetadata('fr', 'batch');

export default function Page({ searchParams }: PageProps): ReactNode {
  return <BatchPage language="fr" searchParams={searchParams} />;
}
