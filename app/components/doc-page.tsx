import type { MDXModule } from 'mdx/types';
import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { INTERFACE_TEXT } from '@/content/interface';
import { DOC_PAGES, docPath, findDocPage, type Language } from '@/lib/docs/pages';

export interface DocProps {
  params: Promise<{ slug?: string[] }>;
}

export function docParams(): { slug: string[] }[] {
  return DOC_PAGES.map(({ slug }) => ({ slug: slug === 'index' ? [] : slug.split('/') }));
}

export async function docMetadata({ params }: DocProps, language: Language): Promise<Metadata> {
  return { title: `${findDocPage((await params).slug)?.title[language]} · unmap` };
}

export async function DocPage({ params, language }: DocProps & { language: Language }): Promise<ReactNode> {
  const page = findDocPage((await params).slug) ?? notFound();
  const { default: Content }: MDXModule = await import(`@/content/docs/${language}/${page.slug}.mdx`);
  const other = language === 'en' ? 'fr' : 'en';
  const text = INTERFACE_TEXT[language];
  return (
    <>
      <header>
        <a href={language === 'fr' ? '/fr' : '/'}>unmap</a>
        <a href={docPath(page, other)} lang={other} hrefLang={other}>
          {text.otherLanguage}
        </a>
      </header>
      <nav aria-label={text.manual}>
        {DOC_PAGES.map((link) => (
          <a key={link.slug} href={docPath(link, language)} aria-current={link === page ? 'page' : undefined}>
            {link.title[language]}
          </a>
        ))}
      </nav>
      <main>
        <h1>{page.title[language]}</h1>
        <Content />
      </main>
    </>
  );
}
