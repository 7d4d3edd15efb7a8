export const LANGUAGES = ['en', 'fr'] as const;

export type Language = (typeof LANGUAGES)[number];
export type Translated<T = string> = Record<Language, T>;

export interface SitePage {
  /** In English. The French page has /fr in front. */
  path: string;
  title: Translated;
  description: Translated;
}

export interface DocPage extends SitePage {
  /** Its file in content/docs/<language>. */
  slug: string;
}

function page(path: string, [en, fr]: [string, string], [about, aPropos]: [string, string]): SitePage {
  return { path, title: { en, fr }, description: { en: about, fr: aPropos } };
}

function doc(slug: string, title: [string, string], description: [string, string]): DocPage {
  return { slug, ...page(slug === 'index' ? '/docs' : `/docs/${slug}`, title, description) };
}

export const HOME = page(
  '/',
  ['Location for Canada, on your own server', 'La localisation au Canada, sur votre serveur'],
  [
    'Geocoding, routing, data layers and maps, for people and for AI agents, in English and French.',
    'Géocodage, itinéraires, couches de données et cartes, pour les personnes et les agents d’IA, en français et en anglais.',
  ],
);
export const PRICING = page(
  '/pricing',
  ['Pricing', 'Tarifs'],
  [
    'The three plans and their limits. There is no price to pay.',
    'Les trois forfaits et leurs limites. Il n’y a aucun prix à payer.',
  ],
);
export const PLAYGROUND = page(
  '/playground',
  ['Playground', 'Bac à sable'],
  [
    'Try search, routes and layers on a map, and copy each request.',
    'Essayez la recherche, les itinéraires et les couches sur une carte, puis copiez chaque requête.',
  ],
);

export const DOC_SECTIONS: { title: Translated; pages: DocPage[] }[] = [
  {
    title: { en: 'Get started', fr: 'Premiers pas' },
    pages: [
      doc(
        'index',
        ['Quick start', 'Démarrage rapide'],
        [
          'Start unmap, make a call and import real streets.',
          'Lancez unmap, faites un appel et importez de vraies rues.',
        ],
      ),
      doc(
        'api',
        ['Calling the API', 'Appeler l’API'],
        ['The conventions that every endpoint follows.', 'Les conventions communes à tous les points d’accès.'],
      ),
      doc(
        'authentication',
        ['Authentication', 'Authentification'],
        [
          'Get an API key, restrict it, and manage accounts.',
          'Obtenez une clé d’API, restreignez-la et gérez les comptes.',
        ],
      ),
      doc(
        'plans',
        ['Plans and limits', 'Forfaits et limites'],
        ['What counts as a call, and how many you have.', 'Ce qui compte pour un appel, et combien vous en avez.'],
      ),
      doc(
        'limits',
        ['Size limits', 'Limites de taille'],
        ['How large a request or a file may be.', 'La taille permise d’une requête ou d’un fichier.'],
      ),
      doc(
        'errors',
        ['Errors', 'Erreurs'],
        ['Every error code, and what to do about it.', 'Chaque code d’erreur, et comment y remédier.'],
      ),
    ],
  },
  {
    title: { en: 'Services', fr: 'Services' },
    pages: [
      doc(
        'geocoding',
        ['Geocoding', 'Géocodage'],
        ['From an address to a point, and back.', 'D’une adresse à un point, et inversement.'],
      ),
      doc(
        'spreadsheets',
        ['Spreadsheets', 'Feuilles de calcul'],
        ['Geocode a whole CSV or Excel file.', 'Géocodez tout un fichier CSV ou Excel.'],
      ),
      doc(
        'routing',
        ['Routing', 'Itinéraires'],
        ['Routes, trucks, isochrones and matrices.', 'Itinéraires, camions, isochrones et matrices.'],
      ),
      doc(
        'layers',
        ['Data layers', 'Couches de données'],
        ['Which areas hold a point, yours included.', 'Les zones qui contiennent un point, y compris les vôtres.'],
      ),
      doc(
        'maps',
        ['Maps', 'Cartes'],
        ['Tiles, styles and overlays for MapLibre.', 'Tuiles, styles et superpositions pour MapLibre.'],
      ),
      doc(
        'coverage',
        ['Coverage and licences', 'Couverture et licences'],
        [
          'What this deployment has loaded, and whom to credit.',
          'Ce que ce déploiement a chargé, et les sources à citer.',
        ],
      ),
    ],
  },
  {
    title: { en: 'Agents', fr: 'Agents' },
    pages: [
      doc(
        'agents',
        ['The eight skills', 'Les huit compétences'],
        ['What an agent can call, and with which arguments.', 'Ce qu’un agent peut appeler, et avec quels arguments.'],
      ),
      doc(
        'agents/a2a',
        ['Calling over A2A', 'Appeler par A2A'],
        ['For one agent that calls another.', 'Pour un agent qui en appelle un autre.'],
      ),
      doc(
        'agents/mcp',
        ['Calling over MCP', 'Appeler par MCP'],
        ['For an assistant that takes tools.', 'Pour un assistant qui utilise des outils.'],
      ),
      doc(
        'agents/webmcp',
        ['WebMCP and Markdown', 'WebMCP et Markdown'],
        ['How an agent reads this site.', 'Comment un agent lit ce site.'],
      ),
      doc(
        'agents/discovery',
        ['Finding agents', 'Trouver des agents'],
        [
          'The discovery documents, the client and the registry.',
          'Les documents de découverte, le client et le registre.',
        ],
      ),
    ],
  },
  {
    title: { en: 'Run it', fr: 'Exploitation' },
    pages: [
      doc(
        'importing',
        ['Importing data', 'Importer des données'],
        [
          'OpenStreetMap, the official address files and your own.',
          'OpenStreetMap, les fichiers d’adresses officiels et les vôtres.',
        ],
      ),
      doc(
        'self-hosting',
        ['Self-hosting and settings', 'Auto-hébergement et paramètres'],
        ['The processes, the database and every setting.', 'Les processus, la base de données et tous les paramètres.'],
      ),
      doc(
        'operations',
        ['Operations', 'Surveillance et entretien'],
        ['Backups, logs, metrics, faults and Docker.', 'Sauvegardes, journaux, métriques, pannes et Docker.'],
      ),
    ],
  },
  {
    title: { en: 'Reference', fr: 'Référence' },
    pages: [
      doc(
        'cli',
        ['The command line', 'La ligne de commande'],
        ['Every unmap command.', 'Toutes les commandes d’unmap.'],
      ),
      doc(
        'reference',
        ['API reference', 'Référence de l’API'],
        [
          'Every endpoint, with its parameters and an example.',
          'Chaque point d’accès, avec ses paramètres et un exemple.',
        ],
      ),
    ],
  },
];

export const DOC_PAGES = DOC_SECTIONS.flatMap(({ pages }) => pages);
export const SITE_PAGES: (SitePage | DocPage)[] = [HOME, ...DOC_PAGES, PLAYGROUND, PRICING];

/** An English path, in a language. */
export function localPath(path: string, language: Language): string {
  return language === 'fr' ? `/fr${path === '/' ? '' : path}` : path;
}

export function otherLanguage(language: Language): Language {
  return language === 'en' ? 'fr' : 'en';
}

export function splitLanguage(local: string): { language: Language; path: string } {
  const path = local.replace(/(?<=[^/])\/+$/, '');
  return /^\/fr(?:\/|$)/.test(path) ? { language: 'fr', path: path.slice(3) || '/' } : { language: 'en', path };
}

export function twinPath({ path }: SitePage, language: Language): string {
  return `${localPath(path === '/' ? '/index' : path, language)}.md`;
}

export function imagePath(shown: SitePage, language: Language): string {
  return `/og${twinPath(shown, language).replace(/md$/, 'png')}`;
}

export interface Located {
  page: SitePage | DocPage;
  language: Language;
}

/** The page at a path, or whose Markdown twin is there. */
export function findPage(local: string): Located | undefined {
  const { language, path } = splitLanguage(local.replace(/(?:\/index(?:\.html)?)?\.md$/, '') || '/');
  const found = SITE_PAGES.find((each) => each.path === path);
  return found && { page: found, language };
}
