import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { pageMetadata } from '@/app/components/site/metadata';
import { Pricing } from '@/app/components/site/pricing';
import { PRICING } from '@/lib/docs/pages';

export const generateMetadata = (): Metadata => pageMetadata(PRICING, 'en');

export default function Page(): ReactNode {
  return <Pricing language="en" />;
}
