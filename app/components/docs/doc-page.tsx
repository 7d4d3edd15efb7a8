import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import '@/app/styles/docs.css';
import { pageMetadata } from '@/app/components/site/metadata';
import { SITE_TEXT } from '@/content/interface/site';
import { DOC_PAGES, DOC_SECTIONS, type DocPage, type Language, localPath, twinPath } from '@/lib/docs/pages';
import { docBody } from './doc-body';

export interface DocProps {
  params: Promise<{ slug?: string[] }>;
}

async function pageOf({ params }: DocProps): Promise<DocPage> {
  const wanted = (await params).slug?.join('/') ?? 'index';
  return DOC_PAGES.find(({ slug }) => slug === wanted) ?? notFound();
}

export async function docMetadata(props: DocProps, language: Language): Promise<Metadata> {
  return pageMetadata(await pageOf(props), language);
}

function PageTree({ current, language }: { current: DocPage; language: Language }): ReactNode {
  return (
    <nav className="page-tree" aria-label={SITE_TEXT[language].manual}>
      {DOC_SECTIONS.map(({ title, pages }) => (
        <div key={title.en}>
          <p className="eyebrow">{title[language]}</p>
          <ul>
            {pages.map((page) => (
              <li key={page.slug}>
                <a href={localPath(page.path, language)} aria-current={page === current ? 'page' : undefined}>
                  {page.title[language]}
                </a>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}

export async function Doc({ language, ...props }: DocProps & { language: Language }): Promise<ReactNode> {
  const page = await pageOf(props);
  const text = SITE_TEXT[language];
  const { body, sections } = await docBody(page, language);
  const headings = sections.filter(({ anchor }) => anchor);
  const at = DOC_PAGES.indexOf(page);
  const neighbours = [
    ['prev', text.previous, DOC_PAGES[at - 1]],
    ['next', text.next, DOC_PAGES[at + 1]],
  ] as const;
  return (
    <div className="docs">
      <div className="sidebar">
        <PageTree current={page} language={language} />
      </div>
      <main id="main" className="prose">
        <details className="phone-menu">
          <summary>{text.manual}</summary>
          <PageTree current={page} language={language} />
        </details>
        <p className="eyebrow">{DOC_SECTIONS.find(({ pages }) => pages.includes(page))?.title[language]}</p>
        <h1>{page.title[language]}</h1>
        <p className="lead">{page.description[language]}</p>
        {body}
        <p>
          <a className="quiet twin" href={twinPath(page, language)}>
            {text.asMarkdown}
          </a>
        </p>
        <nav className="neighbours" aria-label={text.neighbours}>
          {neighbours.map(
            ([rel, label, other]) =>
              other && (
                <a key={rel} rel={rel} className="card" href={localPath(other.path, language)}>
                  <span className="quiet">{label}</span> {other.title[language]}
                </a>
              ),
          )}
        </nav>
      </main>
      {headings.length > 0 && (
        <nav className="contents" aria-label={text.contents}>
          <p className="eyebrow">{text.contents}</p>
          <ul>
            {headings.map(({ anchor, title, depth }) => (
              <li key={anchor} data-depth={depth}>
                <a href={`#${anchor}`}>{title}</a>
              </li>
            ))}
          </ul>
        </nav>
      )}
    </div>
  );
}
