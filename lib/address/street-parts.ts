import { withCapitals } from './city-name';
import { LEADING_TYPES } from './vocabulary/street-types';
import { rowsOf, setOf } from './vocabulary/table';
import { fold, SPELLING } from './words';

export interface StreetParts {
  name: string;
  type: string;
  /** "de la", "d'", where the source has it apart. */
  particle?: string;
  direction: string;
  inQuebec: boolean;
}

const leading = new Set(rowsOf(LEADING_TYPES).map(([type]) => type));
/** These lead a name in French, and follow it in English. */
const SHARED = setOf(
  'avenue boulevard circuit concession esplanade highway line passage place promenade road route sideroad square',
);
const FRENCH_FORMS = setOf('av boul');
const DISPLAYED: Record<string, string> = {
  st: 'Street',
  allee: 'Allée',
  carre: 'Carré',
  cote: 'Côte',
  montee: 'Montée',
  echangeur: 'Échangeur',
  rondpoint: 'Rond-point',
  culdesac: 'Cul-de-sac',
};
const DIRECTIONS: Record<string, [english: string, french: string]> = {
  N: ['North', 'Nord'],
  S: ['South', 'Sud'],
  E: ['East', 'Est'],
  W: ['West', 'Ouest'],
  O: ['Ouest', 'Ouest'],
};

/** Joins the columns of a street's name in the order of its language: "Otto Drive", "rue d'Iberville", "1re Avenue". */
export function joinStreet({ name, type, particle = '', direction, inQuebec }: StreetParts): string {
  const folded = fold(type).replace(/[^a-z]/g, '');
  const word = SPELLING.get(folded) ?? '';
  const isFrench =
    leading.has(word) && (!SHARED.has(word) || FRENCH_FORMS.has(folded) || (inQuebec && word !== 'road'));
  const isNumber = /^\d+[a-z]?$/i.test(name) && !/^\d+e$/i.test(name);
  const leads = isFrench
    ? !/^\d+(?:e|er|re|i?[eè]re|i?[eè]me)$/i.test(name)
    : isNumber && /^(?:highway|route|concession)$/.test(word);
  const shownType = DISPLAYED[word] ?? withCapitals(word || type);
  const specific = `${particle.toLowerCase()}${/['’]$/.test(particle) || !particle ? '' : ' '}${withCapitals(name)}`;
  const shownDirection =
    DIRECTIONS[direction.toUpperCase()]?.[isFrench || (inQuebec && !type) ? 1 : 0] ??
    (direction.length === 2 ? direction.toUpperCase() : withCapitals(direction));
  return [...(leads ? [shownType, specific] : [specific, shownType]), shownDirection].filter(Boolean).join(' ');
}
