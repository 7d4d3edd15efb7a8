import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Home } from '@/app/components/site/home';
import { pageMetadata } from '@/app/components/site/metadata';
import { HOME } from '@/lib/docs/pages';

export const generateMetadata = (): Metadata => pageMetadata(HOME, 'en');

export default function Page(): ReactNode {
  return <Home language="en" />;
}
