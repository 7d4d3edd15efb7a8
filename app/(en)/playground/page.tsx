import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { PlaygroundPage } from '@/app/components/playground/playground-page';
import { pageMetadata } from '@/app/components/site/metadata';
import { PLAYGROUND } from '@/lib/docs/pages';

export const generateMetadata = (): Metadata => pageMetadata(PLAYGROUND, 'en');

export default function Page({ searchParams }: { searchParams: Promise<Record<string, string>> }): ReactNode {
  return <PlaygroundPage searchParams={searchParams} language="en" />;
}
