// A page's text for this deployment. Its HTML, its Markdown twin and the search index all start from here.
import { readFileSync } from 'node:fs';
import { HOME_TEXT, PRICING_TEXT } from '@/content/interface/home';
import { PLAYGROUND_TEXT } from '@/content/interface/playground';
import type { LiveData } from '@/lib/db/live-data';
import { exampleStreet, exampleTrip, SAMPLE_TRIP } from '@/lib/discovery/example-street';
import { packageFile } from '@/lib/package-files';
import { type Origins, PATHS } from '@/lib/well-known';
import { type DocPage, findPage, HOME, type Language, type Located, localPath, PRICING } from './pages';
import { apiReference } from './reference';
import { datasetTable, layerTable, planTable } from './tables';

/** What pages say of the deployment. */
export type Facts = Origins & Pick<LiveData, 'datasets'>;

/** The manual is written for a first start. This stands for the deployment's origin, as the sample trip does for its own. */
const EXAMPLE_URL = /http:\/\/localhost:3000(\/[\w./-]*)?/g;

/** Components that stand alone on a line, and are generated as Markdown so that twins have them too. */
const GENERATED: Record<string, (facts: Facts, language: Language) => string> = {
  PlanTable: (_, language) => planTable(language),
  DatasetTable: datasetTable,
  LayerTable: layerTable,
  ApiReference: ({ apiUrl, datasets }, language) => apiReference(language, apiUrl, exampleStreet(datasets)),
};

function isOnSite(path: string): boolean {
  return (
    (path !== '' && findPage(path) !== undefined) ||
    path.startsWith(PATHS.skills) ||
    /^\/(?:llms|(?:fr\/)?dashboard)/.test(path)
  );
}

export function docSource({ slug }: DocPage, language: Language, facts: Facts): string {
  const { siteUrl, apiUrl, datasets } = facts;
  const trip = exampleTrip(datasets).map(String);
  return readFileSync(packageFile('content', 'docs', language, `${slug}.mdx`), 'utf8')
    .replaceAll('\r\n', '\n')
    .replace(EXAMPLE_URL, (_, path = '') => (isOnSite(path) ? siteUrl : apiUrl) + path)
    .replace(/-8[45]\.\d+,54\b/g, (point) => trip[SAMPLE_TRIP.map(String).indexOf(point)] ?? point)
    .replace(/^<(\w+) \/>$/gm, (whole, name: string) => GENERATED[name]?.(facts, language) ?? whole)
    .trim();
}

function homeSource(language: Language): string {
  const { addresses, services, agents, run } = HOME_TEXT[language];
  const list = (points: typeof services.points): string =>
    points.map(({ title, body, path }) => `- [${title}](${localPath(path, language)}). ${body}`).join('\n');
  const examples = addresses.examples.map(([written, meaning]) => `- \`${written}\` → ${meaning}`).join('\n');
  return [
    `## ${addresses.title}`,
    addresses.body,
    examples,
    `## ${services.title}`,
    list(services.points),
    `## ${agents.title}`,
    agents.body,
    list(agents.points),
    `## ${run.title}`,
    run.body,
  ].join('\n\n');
}

function pricingSource(language: Language): string {
  const { intro, questions } = PRICING_TEXT[language];
  return [intro, planTable(language), ...questions.flatMap(([question, answer]) => [`## ${question}`, answer])].join(
    '\n\n',
  );
}

/** Any page's body, as Markdown. */
export function pageSource({ page, language }: Located, facts: Facts): string {
  if ('slug' in page) return docSource(page, language, facts);
  if (page === HOME) return homeSource(language);
  return page === PRICING ? pricingSource(language) : PLAYGROUND_TEXT[language].withoutBrowser;
}
