import type { ReactNode } from 'react';
import { DocPage } from '@/app/components/doc-page';

export const metadata = { title: 'unmap' };

export default function Page(): ReactNode {
  return <DocPage params={Promise.resolve({})} language="fr" />;
}
