import type { PlanId } from '@/lib/accounts/plans';
import type { Translated } from '@/lib/docs/pages';

interface Point {
  title: string;
  body: string;
  path: string;
}

interface HomeText {
  start: string;
  tryIt: string;
  mapAlt: string;
  addresses: { title: string; body: string; examples: [written: string, meaning: string][] };
  services: { title: string; points: Point[] };
  agents: { title: string; body: string; points: Point[] };
  run: { title: string; body: string };
}

export const HOME_TEXT: Translated<HomeText> = {
  en: {
    start: 'Quick start',
    tryIt: 'Try it on a map',
    mapAlt: 'Canada, with a dot for each town that unmap knows before any import',
    addresses: {
      title: 'It reads addresses as Canadians write them',
      body: 'Every result says how well it matched, and what it could not verify.',
      examples: [
        ['5-123 Main St', 'Unit 5, at number 123'],
        ['800 17 Ave SW', 'That quadrant, and no other'],
        ['500 boul. rene-levesque O.', 'Boulevard René-Lévesque Ouest'],
        ['51000 Rge Rd 230', 'Range Road 230, not unit 230'],
        ['Portage & Main', 'The intersection'],
        ['ᐃᖃᓗᐃᑦ', 'Iqaluit'],
      ],
    },
    services: {
      title: 'Four services, one key',
      points: [
        {
          title: 'Geocoding',
          body: 'Search, autocomplete, reverse and nearby, for one address or a whole spreadsheet.',
          path: '/docs/geocoding',
        },
        {
          title: 'Routing',
          body: 'By car, truck, bicycle or on foot, with warnings of ferries, tolls and winter roads.',
          path: '/docs/routing',
        },
        {
          title: 'Data layers',
          body: 'Which ward, riding or park holds a point. Bring your own GeoJSON or Shapefile.',
          path: '/docs/layers',
        },
        {
          title: 'Maps',
          body: 'Vector tiles and four styles, light and dark, with Indigenous names under the labels.',
          path: '/docs/maps',
        },
      ],
    },
    agents: {
      title: 'Agents can find it, and call it',
      body: 'The same eight skills answer over every protocol, with a summary that a model can use.',
      points: [
        { title: 'A2A', body: 'A signed Agent Card, at the well-known path.', path: '/docs/agents/a2a' },
        { title: 'MCP', body: 'Read-only tools, with output schemas.', path: '/docs/agents/mcp' },
        { title: 'WebMCP', body: 'This manual, as tools in the browser.', path: '/docs/agents/webmcp' },
      ],
    },
    run: {
      title: 'One command, and no outside host',
      body: 'The database, the router and the fonts come with it. The addresses that people search for stay on your server.',
    },
  },
  fr: {
    start: 'Démarrage rapide',
    tryIt: 'Essayer sur une carte',
    mapAlt: 'Le Canada, avec un point pour chaque localité qu’unmap connaît avant toute importation',
    addresses: {
      title: 'Il lit les adresses comme on les écrit ici',
      body: 'Chaque résultat indique la qualité de la correspondance, et ce qui n’a pas pu être vérifié.',
      examples: [
        ['5-123, rue Principale', 'L’appartement 5, au numéro 123'],
        ['500 boul. rene-levesque O.', 'Boulevard René-Lévesque Ouest'],
        ['200 1re Avenue', 'La Première Avenue'],
        ['10 rue Principale, Aylmer', 'L’ancienne ville, à Gatineau'],
        ['Peel et Sherbrooke', 'L’intersection'],
        ['ᐃᖃᓗᐃᑦ', 'Iqaluit'],
      ],
    },
    services: {
      title: 'Quatre services, une seule clé',
      points: [
        {
          title: 'Géocodage',
          body: 'Recherche, saisie semi-automatique, géocodage inverse et proximité, pour une adresse ou tout un fichier.',
          path: '/docs/geocoding',
        },
        {
          title: 'Itinéraires',
          body: 'En auto, en camion, à vélo ou à pied, avec avis de traversiers, de péages et de routes d’hiver.',
          path: '/docs/routing',
        },
        {
          title: 'Couches de données',
          body: 'Le quartier, la circonscription ou le parc d’un point. Apportez vos GeoJSON et vos Shapefiles.',
          path: '/docs/layers',
        },
        {
          title: 'Cartes',
          body: 'Des tuiles vectorielles et quatre styles, clairs et sombres, avec les noms autochtones.',
          path: '/docs/maps',
        },
      ],
    },
    agents: {
      title: 'Les agents le trouvent, et l’appellent',
      body: 'Les huit mêmes compétences répondent par chaque protocole, avec un résumé qu’un modèle sait utiliser.',
      points: [
        { title: 'A2A', body: 'Une fiche d’agent signée, à l’adresse convenue.', path: '/docs/agents/a2a' },
        { title: 'MCP', body: 'Des outils en lecture seule, avec schémas de sortie.', path: '/docs/agents/mcp' },
        { title: 'WebMCP', body: 'Ce manuel, sous forme d’outils dans le navigateur.', path: '/docs/agents/webmcp' },
      ],
    },
    run: {
      title: 'Une commande, et aucun serveur externe',
      body: 'La base de données, le moteur d’itinéraires et les polices sont inclus. Les adresses recherchées restent sur votre serveur.',
    },
  },
};

interface PricingText {
  intro: string;
  plans: Record<PlanId, { name: string; audience: string }>;
  perMonth: string;
  perMinute: string;
  free: string;
  granted: string;
  signUp: string;
  ask: string;
  questions: [question: string, answer: string][];
  more: string;
}

export const PRICING_TEXT: Translated<PricingText> = {
  en: {
    intro:
      'unmap takes no payments. Every account starts on Dev, and whoever runs this deployment grants the other plans.',
    plans: {
      dev: { name: 'Dev', audience: 'For trying things, and for small tools.' },
      pro: { name: 'Pro', audience: 'For a product in service.' },
      unlimited: { name: 'Unlimited', audience: 'For the operator’s own systems.' },
    },
    perMonth: 'calls a month, for the account',
    perMinute: 'calls a minute, for each key',
    free: 'Free',
    granted: 'Granted by the operator',
    signUp: 'Get a key',
    ask: 'Ask the operator for this plan.',
    questions: [
      ['What does every plan include?', 'Geocoding, routing, data layers and maps, over REST, A2A and MCP.'],
      [
        'What counts as a call?',
        'Each request that has a key, a map tile included. A batch counts one call for each address.',
      ],
      ['What happens at the limit?', 'Requests get a 429 that says when to try again, and they cost nothing.'],
    ],
    more: 'Plans and limits, in detail',
  },
  fr: {
    intro:
      'unmap ne perçoit aucun paiement. Chaque compte commence avec le forfait Dev; les autres sont accordés par l’exploitant de ce déploiement.',
    plans: {
      dev: { name: 'Dev', audience: 'Pour les essais et les petits outils.' },
      pro: { name: 'Pro', audience: 'Pour un produit en service.' },
      unlimited: { name: 'Illimité', audience: 'Pour les systèmes de l’exploitant.' },
    },
    perMonth: 'appels par mois, pour le compte',
    perMinute: 'appels par minute, par clé',
    free: 'Gratuit',
    granted: 'Accordé par l’exploitant',
    signUp: 'Obtenir une clé',
    ask: 'Demandez ce forfait à l’exploitant.',
    questions: [
      [
        'Que comprend chaque forfait?',
        'Le géocodage, les itinéraires, les couches de données et les cartes, par REST, A2A et MCP.',
      ],
      [
        'Qu’est-ce qui compte pour un appel?',
        'Chaque requête munie d’une clé, y compris une tuile de carte. Un lot compte un appel par adresse.',
      ],
      [
        'Que se passe-t-il à la limite?',
        'Les requêtes reçoivent un 429 qui indique quand réessayer, et elles ne coûtent rien.',
      ],
    ],
    more: 'Les forfaits et les limites en détail',
  },
};
