export type Language = 'en' | 'fr';

export interface DocPage {
  /** Its file in content/docs/<language>, and its path under /docs. `index` is /docs itself. */
  slug: string;
  title: Record<Language, string>;
}

export const DOC_PAGES: DocPage[] = [
  { slug: 'index', title: { en: 'Quick start', fr: 'Démarrage rapide' } },
  { slug: 'api', title: { en: 'Calling the API', fr: 'Appeler l’API' } },
  { slug: 'geocoding', title: { en: 'Geocoding', fr: 'Géocodage' } },
  { slug: 'spreadsheets', title: { en: 'Spreadsheets', fr: 'Feuilles de calcul' } },
  { slug: 'routing', title: { en: 'Routing', fr: 'Itinéraires' } },
  { slug: 'layers', title: { en: 'Data layers', fr: 'Couches de données' } },
  { slug: 'maps', title: { en: 'Maps', fr: 'Cartes' } },
  { slug: 'agents', title: { en: 'Agents', fr: 'Agents' } },
  { slug: 'agents/a2a', title: { en: 'Calling over A2A', fr: 'Appeler par A2A' } },
  { slug: 'agents/mcp', title: { en: 'Calling over MCP', fr: 'Appeler par MCP' } },
  { slug: 'agents/discovery', title: { en: 'Finding agents', fr: 'Trouver des agents' } },
  { slug: 'errors', title: { en: 'Errors', fr: 'Erreurs' } },
  { slug: 'importing', title: { en: 'Importing data', fr: 'Importer des données' } },
  { slug: 'self-hosting', title: { en: 'Self-hosting', fr: 'Auto-hébergement' } },
];

export function findDocPage(segments: string[] = []): DocPage | undefined {
  return DOC_PAGES.find(({ slug }) => slug === (segments.join('/') || 'index'));
}

export function docPath({ slug }: DocPage, language: Language): string {
  return `${language === 'fr' ? '/fr' : ''}/docs${slug === 'index' ? '' : `/${slug}`}`;
}
