import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Doc, type DocProps, docMetadata } from '@/app/components/docs/doc-page';

export const generateMetadata = (props: DocProps): Promise<Metadata> => docMetadata(props, 'en');

export default function Page({ params }: DocProps): ReactNode {
  return <Doc params={params} language="en" />;
}
