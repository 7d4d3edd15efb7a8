import type { Translated } from '@/lib/docs/pages';

const services: Record<string, string> = {
  geocode: 'Geocoding',
  route: 'Routing',
  data: 'Data layers',
  maps: 'Maps',
  other: 'Your account',
};

const en = {
  services,
  columns: ['Parameter', 'Type', 'Meaning'],
  required: 'required',
  postOnly: 'POST only',
  skill: 'skill',
  listOf: 'list of',
  reply: '**Reply:**',
  listWith: 'a list, whose items have',
  objectWith: 'an object with',
};

export const REFERENCE_TEXT: Translated<typeof en> = {
  en,
  fr: {
    services: {
      geocode: 'Géocodage',
      route: 'Itinéraires',
      data: 'Couches de données',
      maps: 'Cartes',
      other: 'Votre compte',
    },
    columns: ['Paramètre', 'Type', 'Sens'],
    required: 'obligatoire',
    postOnly: 'par POST seulement',
    skill: 'compétence',
    listOf: 'liste de',
    reply: '**Réponse :**',
    listWith: 'une liste dont les éléments ont',
    objectWith: 'un objet avec',
  },
};

/** The operations table's text, in French. A test fails when a sentence there has none here. */
export const FRENCH_REFERENCE: Record<string, string> = {
  'Find an address or place': 'Trouver une adresse ou un lieu',
  'Finds coordinates for a Canadian address, intersection, postal code, town or named place, written in English, French or syllabics. Use it first when another tool needs a point. For a kind of place, such as any pharmacy, use geocode_nearby. Check match_type and confidence before relying on a result.':
    'Trouve les coordonnées d’une adresse, d’une intersection, d’un code postal, d’une localité ou d’un lieu nommé au Canada, écrit en français, en anglais ou en écriture syllabique. Commencez par lui quand un autre outil demande un point. Pour un type de lieu, comme une pharmacie, utilisez geocode_nearby. Vérifiez match_type et confidence avant de vous fier à un résultat.',
  'The whole address or name, with its city if known':
    'L’adresse ou le nom au complet, avec la ville si elle est connue',
  'How many results; 10 unless given': 'Le nombre de résultats; 10 par défaut',
  'A language tag, such as en, fr or iu': 'Une étiquette de langue, comme fr, en ou iu',
  'Only Canada is covered': 'Seul le Canada est couvert',
  '[longitude, latitude]. Prefer results within about 25 km of it':
    '[longitude, latitude]. Favorise les résultats à environ 25 km ou moins',
  '[minLng, minLat, maxLng, maxLat]. Only results inside it':
    '[minLng, minLat, maxLng, maxLat]. Seulement les résultats qui s’y trouvent',
  'Only results in this province or territory, by code or name':
    'Seulement les résultats de cette province ou de ce territoire, par code ou par nom',
  'Only these kinds of result': 'Seulement ces types de résultats',
  'Complete an address or place': 'Compléter une adresse ou un lieu',
  'Suggests addresses and places as someone types. The last word is taken as the start of a word.':
    'Suggère des adresses et des lieux pendant la saisie. Le dernier mot est lu comme un début de mot.',
  'What has been typed so far': 'Le texte déjà saisi',
  'Find an address given in parts': 'Trouver une adresse en plusieurs champs',
  'Finds coordinates for an address whose street, city and postal code are given apart.':
    'Trouve les coordonnées d’une adresse dont la rue, la ville et le code postal sont donnés séparément.',
  'The civic number and street. One of address, city and postalcode is needed':
    'Le numéro et la rue. Il faut au moins address, city ou postalcode',
  'The city, town or former city': 'La ville, la localité ou l’ancienne ville',
  'A postal code, or its first three characters': 'Un code postal, ou ses trois premiers caractères',
  'Find many addresses': 'Trouver plusieurs adresses',
  'Searches for up to 1,000 addresses or places at once. Each that is not blank counts as one call.':
    'Cherche jusqu’à 1 000 adresses ou lieux à la fois. Chaque recherche non vide compte pour un appel.',
  'The addresses or names': 'Les adresses ou les noms',
  'Name a point': 'Nommer un point',
  'Tells what is at a point in Canada: the nearest addresses, named places and streets, or else its town. For the province, municipality or park that holds it, use identify.':
    'Indique ce qui se trouve à un point du Canada : les adresses, les lieux et les rues les plus proches, ou à défaut la localité. Pour la province, la municipalité ou le parc qui le contient, utilisez identify.',
  '[longitude, latitude]': '[longitude, latitude]',
  'Find places by category': 'Trouver des lieux par catégorie',
  'Lists the nearest places of a kind, such as pharmacies, cafés or charging stations, around a point in Canada, by straight-line distance. For one place by its name, use geocode_search.':
    'Énumère les lieux d’un type donné (pharmacies, cafés, bornes de recharge) les plus proches d’un point du Canada, à vol d’oiseau. Pour chercher un lieu par son nom, utilisez geocode_search.',
  'English or French words (pharmacy, épicerie) or ids (food.cafe)':
    'Des mots français ou anglais (épicerie, pharmacy) ou des identifiants (food.cafe)',
  '[minLng, minLat, maxLng, maxLat], in place of near': '[minLng, minLat, maxLng, maxLat], au lieu de near',
  'Metres; 5000 unless given': 'En mètres; 5000 par défaut',
  'List the categories': 'Énumérer les catégories',
  'Lists the categories that a nearby search takes, with their English and French names.':
    'Énumère les catégories de la recherche à proximité, avec leurs noms français et anglais.',
  'Plan a route': 'Calculer un itinéraire',
  'Gives the distance, time and path between points in Canada, by car, truck, bicycle or on foot, with warnings of ferries and tolls. It takes coordinates: find them first with geocode_search.':
    'Donne la distance, la durée et le tracé entre des points du Canada, en auto, en camion, à vélo ou à pied, et signale les traversiers et les péages. Il prend des coordonnées : trouvez-les d’abord avec geocode_search.',
  'Stops on the way, in order, each [longitude, latitude]':
    'Les arrêts en chemin, dans l’ordre, chacun en [longitude, latitude]',
  'auto unless given; car is the same': 'auto par défaut; car est équivalent',
  'Used only if there is no reasonable other way': 'À n’emprunter que s’il n’y a pas d’autre chemin raisonnable',
  '0 to 1, how willing to take highways': 'De 0 à 1, la disposition à prendre les autoroutes',
  '0 to 1, how willing to climb': 'De 0 à 1, la disposition à monter les côtes',
  'GeoJSON polygons to stay out of': 'Des polygones GeoJSON à éviter',
  'Truck only: metres; 4.11 unless given': 'Camion seulement : en mètres; 4,11 par défaut',
  'Truck only: metres; 2.6 unless given': 'Camion seulement : en mètres; 2,6 par défaut',
  'Truck only: metres; 21.64 unless given': 'Camion seulement : en mètres; 21,64 par défaut',
  'Truck only: tonnes; 21.77 unless given': 'Camion seulement : en tonnes; 21,77 par défaut',
  'Truck only: tonnes; 9.07 unless given': 'Camion seulement : en tonnes; 9,07 par défaut',
  'Truck only; 5 unless given': 'Camion seulement; 5 par défaut',
  'Truck only: carrying dangerous goods': 'Camion seulement : transport de matières dangereuses',
  'Truck only: 0 to 1, how much to prefer designated truck routes':
    'Camion seulement : de 0 à 1, la préférence pour le réseau de camionnage',
  'Include turn-by-turn steps': 'Inclure les étapes détaillées',
  'fr for steps in French': 'fr pour des étapes en français',
  'simplified has 100 points at most, and steps need full. Unless given, it is simplified in a skill and full in REST':
    'simplified compte 100 points au plus, et les étapes exigent full. Par défaut, simplified pour une compétence et full par REST',
  'Map a travel time': 'Cartographier un temps de parcours',
  'Draws the area that can be reached from a point in Canada within some minutes, as GeoJSON polygons. For the time to one known place, use route.':
    'Trace, en polygones GeoJSON, la zone accessible en quelques minutes depuis un point du Canada. Pour la durée vers un lieu précis, utilisez route.',
  'One to four travel times, each up to 120': 'De une à quatre durées, de 120 minutes au plus',
  'Compute a travel matrix': 'Calculer une matrice de parcours',
  'Gives the time and distance from each of up to 50 origins to each of up to 50 destinations.':
    'Donne la durée et la distance de chaque origine à chaque destination, jusqu’à 50 de chacune.',
  'Each [longitude, latitude]': 'Chaque point en [longitude, latitude]',
  'Put stops in order': 'Ordonner des arrêts',
  'Finds a quick order for up to 50 stops, keeping the first and the last, and gives the route through them.':
    'Trouve un ordre rapide pour 50 arrêts au plus, sans déplacer le premier ni le dernier, et donne l’itinéraire qui les relie.',
  'Match a trace to roads': 'Rattacher une trace aux routes',
  'Gives the route that a GPS trace of up to 2,000 points followed.':
    'Donne l’itinéraire suivi par une trace GPS de 2 000 points au plus.',
  'Check the router': 'Vérifier le moteur d’itinéraires',
  'Tells whether routing is ready, and how old its graph is.':
    'Indique si le calcul d’itinéraires est prêt, et l’âge de son graphe.',
  'Identify the areas at a point': 'Repérer les zones à un point',
  'Tells which province, municipality, park or other area a point in Canada is inside. See list_layers for the layers.':
    'Indique la province, la municipalité, le parc ou toute autre zone où se trouve un point du Canada. list_layers donne les couches.',
  'Layer ids; municipalities and provinces unless given':
    'Des identifiants de couches; municipalities et provinces par défaut',
  'Include each feature as GeoJSON, which can be very large':
    'Inclure chaque entité en GeoJSON, ce qui peut être très volumineux',
  'List the features in a box': 'Énumérer les entités d’un rectangle',
  "Lists one layer's features that overlap a bounding box, a page at a time. See list_layers for the layers.":
    'Énumère, page par page, les entités d’une couche qui recoupent un rectangle. list_layers donne les couches.',
  'A layer id, such as provinces or parks': 'Un identifiant de couche, comme provinces ou parks',
  '[minLng, minLat, maxLng, maxLat]': '[minLng, minLat, maxLng, maxLat]',
  'How many features; 50 unless given': 'Le nombre d’entités; 50 par défaut',
  'The next_cursor of the page before': 'Le next_cursor de la page précédente',
  'List the data layers': 'Énumérer les couches de données',
  'Lists the layers that identify and data_query can use, with what each covers and its licence.':
    'Énumère les couches utilisables par identify et data_query, avec leur couverture et leur licence.',
  'Only the layers for CA, or for a province such as CA-AB':
    'Seulement les couches de CA, ou d’une province comme CA-QC',
  'Describe a data layer': 'Décrire une couche de données',
  "Gives one layer's names, coverage and licence.": 'Donne les noms, la couverture et la licence d’une couche.',
  "Get a data layer's tile": 'Obtenir la tuile d’une couche',
  "Gives a vector tile of one layer's features, to draw over a map.":
    'Donne une tuile vectorielle des entités d’une couche, à superposer à une carte.',
  'A layer id, such as provinces': 'Un identifiant de couche, comme provinces',
  'The zoom, from 0 to 14': 'Le zoom, de 0 à 14',
  'The column, from the west': 'La colonne, à partir de l’ouest',
  'The row, from the north, with no file extension': 'La rangée, à partir du nord, sans extension de fichier',
  'Get a basemap tile': 'Obtenir une tuile du fond de carte',
  'Gives a vector tile in the Protomaps basemap schema.': 'Donne une tuile vectorielle selon le schéma de Protomaps.',
  'Get a map style': 'Obtenir un style de carte',
  "Gives a MapLibre style whose tile URLs carry the caller's key.":
    'Donne un style MapLibre dont les URL de tuiles portent la clé de l’appelant.',
  'One of base, muted, outdoor, contrast': 'base, muted, outdoor ou contrast',
  'See your usage': 'Consulter votre utilisation',
  "Gives what is left of the account's monthly allowance, and its calls by day, service and key. A key with scopes or origins is told only of its own calls. It still answers when the allowance is used up.":
    'Donne le reste du quota mensuel du compte, et ses appels par jour, par service et par clé. Une clé limitée à des services ou à des origines ne voit que ses propres appels. Il répond même quand le quota est épuisé.',
  'The first day, in UTC; the first of the month unless given':
    'Le premier jour, en UTC; le premier du mois par défaut',
  'The last day; today unless given': 'Le dernier jour; aujourd’hui par défaut',
  'light unless given': 'light par défaut',
  'Ids of data layers to draw over the map': 'Les identifiants des couches à superposer à la carte',
};
