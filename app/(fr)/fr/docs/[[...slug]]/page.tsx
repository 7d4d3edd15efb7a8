import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DocPage, type DocProps, docMetadata, docParams } from '@/app/components/doc-page';

export const dynamicParams = false;
export const generateStaticParams = docParams;
export const generateMetadata = (props: DocProps): Promise<Metadata> => docMetadata(props, 'fr');

export default function Page({ params }: DocProps): ReactNode {
  return <DocPage params={params} language="fr" />;
}
