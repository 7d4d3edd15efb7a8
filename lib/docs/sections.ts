import Slugger from 'github-slugger';
import { DOC_PAGES, type Language, localPath, PRICING } from './pages';
import type { Passage } from './search';
import { type Facts, pageSource } from './source';

export interface Section {
  /** 1 for the text before the first heading. */
  depth: number;
  title: string;
  anchor: string;
  text: string;
}

function withoutMarkup(markdown: string): string {
  return markdown
    .replace(/^\|[ |:-]+\|$|^```\w*|^ *- /gm, '')
    .replace(/\[([^\]]+)\]\([^)]+\)/g, '$1')
    .replace(/\\(.)|`|\*\*/g, '$1')
    .replace(/[\s|]+/g, ' ')
    .trim();
}

/** A page's text, by heading. The anchors are those that rehype-slug gives. */
export function sectionsOf(markdown: string): Section[] {
  const slugger = new Slugger();
  const sections: Section[] = [{ depth: 1, title: '', anchor: '', text: '' }];
  let isCode = false;
  for (const line of markdown.split('\n')) {
    if (line.startsWith('```')) isCode = !isCode;
    const [, marks, heading] = (!isCode && /^(#{2,3}) (.+)/.exec(line)) || [];
    const [last, title] = [sections.at(-1), withoutMarkup(heading ?? '')];
    if (marks) sections.push({ depth: marks.length, title, anchor: slugger.slug(title), text: '' });
    else if (last) last.text += `${line}\n`;
  }
  return sections.map((section) => ({ ...section, text: withoutMarkup(section.text) }));
}

export function searchPassages(facts: Facts, language: Language): Passage[] {
  return [...DOC_PAGES, PRICING].flatMap((page) =>
    sectionsOf(pageSource({ page, language }, facts)).flatMap(({ title, anchor, text }) => {
      const passage = {
        url: `${localPath(page.path, language)}${anchor && `#${anchor}`}`,
        page: page.title[language],
        heading: title,
      };
      // The pricing page's headings have no anchors.
      return anchor && (!text || page === PRICING)
        ? []
        : { ...passage, text: anchor ? text : `${page.description[language]} ${text}` };
    }),
  );
}
