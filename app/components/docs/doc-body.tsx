import { evaluateSync } from '@mdx-js/mdx';
import type { MDXComponents } from 'mdx/types';
import { type ComponentProps, isValidElement, type ReactNode } from 'react';
import * as runtime from 'react/jsx-runtime';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import { type DocPage, type Language, otherLanguage } from '@/lib/docs/pages';
import { type Section, sectionsOf } from '@/lib/docs/sections';
import { docSource } from '@/lib/docs/source';
import { cachedByFacts } from '@/lib/runtime/site';
import { CodeBlock } from './code-block';

type Aliases = Map<string | undefined, string>;

/** Each heading also answers to its anchor in the other language, so that the language switch keeps the place. */
function aliasesOf(own: Section[], translated: Section[]): Aliases {
  const taken = new Set(own.map(({ anchor }) => anchor));
  return new Map(translated.flatMap(({ anchor }, at) => (taken.has(anchor) ? [] : [[own[at]?.anchor, anchor]])));
}

function heading(Tag: 'h2' | 'h3', aliases: Aliases): (props: ComponentProps<'h2'>) => ReactNode {
  return ({ id, children }) => (
    <Tag id={id}>
      {aliases.has(id) && <span id={aliases.get(id)} />}
      <a className="heading-link" href={`#${id}`}>
        {children}
      </a>
    </Tag>
  );
}

function componentsFor(language: Language, aliases: Aliases): MDXComponents {
  return {
    h2: heading('h2', aliases),
    h3: heading('h3', aliases),
    pre({ children }: ComponentProps<'pre'>) {
      const { className = '', children: code } = isValidElement<ComponentProps<'code'>>(children) ? children.props : {};
      return (
        <CodeBlock code={String(code).trimEnd()} syntax={className.replace('language-', '')} language={language} />
      );
    },
    table: (props: ComponentProps<'table'>) => (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      <div className="table-scroll" tabIndex={0}>
        <table {...props} />
      </div>
    ),
  };
}

const cached = cachedByFacts<{ body: ReactNode; sections: Section[] }>();

/** A page of the manual. It is compiled here, not at build time, since it holds this deployment's URLs and data. */
export function docBody(page: DocPage, language: Language): ReturnType<typeof cached> {
  return cached(`${language}/${page.slug}`, (facts) => {
    const source = docSource(page, language, facts);
    const { default: Content } = evaluateSync(source, {
      ...runtime,
      remarkPlugins: [remarkGfm],
      rehypePlugins: [rehypeSlug],
    });
    const sections = sectionsOf(source);
    const aliases = aliasesOf(sections, sectionsOf(docSource(page, otherLanguage(language), facts)));
    return { body: <Content components={componentsFor(language, aliases)} />, sections };
  });
}
