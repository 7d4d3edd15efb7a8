import { type Origins, PATHS } from '@/lib/well-known';
import {
  DOC_PAGES,
  DOC_SECTIONS,
  HOME,
  type Language,
  type Located,
  PLAYGROUND,
  PRICING,
  type SitePage,
  twinPath,
} from './pages';
import { type Facts, pageSource } from './source';

/** A page as clean Markdown, with links that work from anywhere. */
export function markdownTwin(located: Located, facts: Facts): string {
  const { page, language } = located;
  const body = pageSource(located, facts).replaceAll('](/', `](${facts.siteUrl}/`);
  return `# ${page.title[language]}\n\n> ${page.description[language]}\n\n${body}\n`;
}

export function llmsText({ siteUrl, apiUrl }: Origins): string {
  const links = (pages: SitePage[], language: Language): string =>
    pages
      .map(
        (page) => `- [${page.title[language]}](${siteUrl}${twinPath(page, language)}): ${page.description[language]}`,
      )
      .join('\n');
  const documents = [
    `- [auth.md](${apiUrl}${PATHS.auth}): How to get a key.`,
    `- [OpenAPI](${apiUrl}${PATHS.openApi}): Every REST endpoint.`,
    `- [Agent Card](${apiUrl}${PATHS.agentCard}): The skills, over A2A.`,
    `- [MCP server card](${apiUrl}${PATHS.serverCard}): The same skills, as tools.`,
    `- [Markdown skills](${siteUrl}${PATHS.skillsIndex}): Four guides to the HTTP API.`,
  ];
  return `${[
    '# unmap',
    `> A location service for Canada. ${HOME.description.en}`,
    `The API is at ${apiUrl} and needs a key, which a person makes. Points are longitude first.`,
    ...DOC_SECTIONS.flatMap(({ title, pages }) => [`## ${title.en}`, links(pages, 'en')]),
    '## Discovery',
    documents.join('\n'),
    '## Optional',
    `- [The whole manual](${siteUrl}/llms-full.txt): Every page in one file.\n${links([PRICING, PLAYGROUND], 'en')}\n${links(DOC_PAGES, 'fr')}`,
  ].join('\n\n')}\n`;
}

export function llmsFullText(facts: Facts, language: Language): string {
  return DOC_PAGES.map((page) => markdownTwin({ page, language }, facts)).join('\n');
}
