import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { socialMetadata } from '@/app/components/site/metadata';
import { Shell } from '@/app/components/site/shell';
import { HOME } from '@/lib/docs/pages';

// One build serves any UNMAP_SITE_URL, so nothing is prerendered.
export const dynamic = 'force-dynamic';
export const generateMetadata = (): Metadata => socialMetadata(HOME, 'en');

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return <Shell language="en">{children}</Shell>;
}
