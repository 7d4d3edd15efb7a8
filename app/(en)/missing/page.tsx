import type { ReactNode } from 'react';
import { Missing, type MissingProps } from '@/app/components/site/missing';

export const metadata = { title: '404 · unmap', robots: 'noindex' };

export default function Page({ searchParams }: MissingProps): ReactNode {
  return <Missing searchParams={searchParams} language="en" />;
}
