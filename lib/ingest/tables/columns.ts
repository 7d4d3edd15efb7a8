import { fold } from '@/lib/address/words';

/** What each column may be called, in English, French and the official layouts. Earlier names are preferred. */
const HEADERS = {
  lng: 'longitude, lng, lon, long, longitude dd, x coord, point x, x',
  lat: 'latitude, lat, latitude dd, y coord, point y, y',
  name: 'geographical name, nom geographique, toponyme, name, nom, place name, facility name, title, titre, label, place, lieu',
  nameEn: 'name en, name english, english name, nom en, nom anglais',
  nameFr: 'name fr, name french, french name, nom fr, nom francais',
  altName: 'alt name, alternate name, other name, autre nom, alias',
  category: 'category, categorie, type of, type, amenity, facility type',
  address:
    'address, adresse, street address, civic address, adresse civique, full address, adresse complete, full addr, address line 1, address 1, adresse 1, adresse ligne 1, addr, addr 1, mailing address, adresse postale',
  address2: 'address line 2, address 2, adresse 2, adresse ligne 2, addr 2',
  number:
    'civic no, street no, civic number, street number, house number, house no, numero civique, no civique, no de rue, no de porte, no porte, no rue, civic num, bldg no, building number, no civ, numero de rue, numero de porte, civic, civique, address number, street num, number, numero, no',
  suffix: 'civic no suffix, civic suffix, number suffix, suffixe',
  street:
    'official street name, street, street name, rue, nom de rue, nom de la rue, nom rue, voie, nom de la voie, str name, road, odonyme, specifique',
  streetType: 'official street type, street type, str type, type de rue, type de voie, type rue, generique',
  particle: 'particule, lien, particle',
  direction:
    'official street dir, street dir, street direction, str dir, direction, orientation, point cardinal, quadrant',
  unit: 'apt no label, unit, unite, apt, app, apartment, appartement, suite, unit number, unit no, apt no, apt number, suite no, no app, bureau, local',
  city: 'csd eng name, city, ville, municipality, municipalite, town, city town, locality, localite, csd name, community',
  region:
    'province, prov, province territory, province territoire, province state, state province, prov code, pruid, region, territory, territoire, state',
  postcode: 'mail postal code, postal code, code postal, postcode, postal, postal zip, zip, zip code, cp',
  id: 'cgndb id, id bdtc, cle bdtc, addr guid, hash, id',
};

export type Role = keyof typeof HEADERS;

export function headerKey(text: string): string {
  // "Street #" is not "Street", and "N°" is "No".
  return fold(text.replace('#', 'no').replace('°', 'o')).replace(/[^a-z0-9]/g, '');
}

const KEYS = new Map(Object.entries(HEADERS).map(([role, names]) => [role, names.split(', ').map(headerKey)]));

/** The columns that go by a role's names, the likeliest first. */
export function columnsFor(header: string[], role: Role): number[] {
  const keys = header.map(headerKey);
  return (KEYS.get(role) ?? []).flatMap((wanted) => keys.flatMap((key, at) => (key === wanted ? at : [])));
}

export type Cell = (cells: string[]) => string;

/** Reads the first of these columns that a row fills. Official files often leave one blank in favour of another. */
export function firstFilled(columns: number[]): Cell {
  return (cells) => {
    for (const column of columns) {
      const text = cells[column]?.trim();
      if (!text) continue;
      // A tool that read a column of whole numbers as decimals writes them back that way.
      return /[^\S ]|\.0$/.test(text) ? text.replace(/\s+/g, ' ').replace(/^(\d+)\.0$/, '$1') : text;
    }
    return '';
  };
}

export function cellFor(header: string[], role: Role): Cell {
  return firstFilled(columnsFor(header, role));
}

/** The columns whose key matches, for layouts of their own. */
export function columnsLike(header: string[], pattern: RegExp): number[] {
  return header.flatMap((text, at) => (pattern.test(headerKey(text)) ? at : []));
}

export function cellLike(header: string[], pattern: RegExp): Cell {
  return firstFilled(columnsLike(header, pattern));
}

/** A decimal number, with a point or as French spreadsheets write it, with a comma. */
export function parseDegrees(text: string): number {
  return text ? Number(text.replace(',', '.').replace('−', '-')) : Number.NaN;
}
