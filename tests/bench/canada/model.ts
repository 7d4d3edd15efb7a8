// A synthetic Canada with the real one's size and skew: the default data's towns, each with streets and addresses
// in proportion to its population. Nothing but the towns is real.
import { Country } from '@/lib/geo/country';
import { METRES_PER_DEGREE } from '@/lib/geo/point';
import { PROVINCES } from '@/lib/geo/provinces';
import { openDefaultData } from '@/lib/ingest/default-data';
import { seededRandom } from '../../support/machine';

const ADDRESSES = 17_000_000;
const ADDRESSES_PER_STREET = 24;

const COMMON = {
  en: 'Main Church Park Maple Railway Victoria King Queen Mill Centre Lake Pine Cedar Elm Oak Birch River Water Station School Hillcrest Highland William George John Albert Spruce Willow Lakeview Sunset Riverside Wellington Prince James Bay Front Bridge Poplar Aspen Forest'.split(
    ' ',
  ),
  fr: "Principale,de l'Église,du Parc,des Érables,Saint-Joseph,Notre-Dame,du Lac,des Pins,Saint-Jean,du Moulin,de la Gare,Saint-Pierre,des Cèdres,Champlain,Laurier,Bellevue,Saint-Louis,de la Rivière,des Bouleaux,Gagnon,Tremblay,Sainte-Anne,du Pont,Cartier".split(
    ',',
  ),
};
const TYPES = {
  en: ['Street', 'Street', 'Avenue', 'Road', 'Road', 'Drive', 'Crescent', 'Court', 'Place', 'Lane'],
  fr: ['rue', 'rue', 'rue', 'rue', 'avenue', 'chemin', 'boulevard', 'rang'],
};
const SYLLABLES = {
  en: 'ash bar bel black brad bram brook car clay cran dal dun el fair glen green hal har hol kel ken kirk lang lin mar mel mor nor oak pem red ros sher stan stone thorn wal west whit wood'.split(
    ' ',
  ),
  fr: 'beau bel ber bois bou cha cham char cour des du fon ga gau la lan le mar mon mont pa pel ri ro sau te tou val ver vil'.split(
    ' ',
  ),
};
const ENDINGS = {
  en: 'ton ford field ley wood dale view ridge land mont well by hurst side gate bury worth wick son er'.split(' '),
  fr: 'eau ier mont ville court ard on et elle ière in aux ault ois'.split(' '),
};
const PRAIRIES = ['AB', 'SK', 'MB'];
const LETTERS = 'ABCEGHJKLMNPRSTVWXYZ';

export const pick = (items, random) => items[Math.floor(random() * items.length)];

/** A few of these are common, and most are rare. */
export function madeUpName(language, random) {
  const skewed = (items) => items[Math.floor(random() ** 1.5 * items.length)];
  const name =
    Array.from({ length: 1 + Math.floor(random() * 2.6) }, () => skewed(SYLLABLES[language])).join('') +
    skewed(ENDINGS[language]);
  return name[0].toUpperCase() + name.slice(1);
}

function streetName(town, index, random) {
  const language = town.region === 'QC' ? 'fr' : 'en';
  const common = COMMON[language][index];
  if (common && (index === 0 || random() < 0.55)) return { name: common, type: TYPES[language][0], direction: '' };
  if (random() < (PRAIRIES.includes(town.region) ? 0.45 : 0.04)) {
    const number = 1 + Math.floor(random() * Math.min(200, index + 5));
    if (language === 'fr') return { name: number === 1 ? '1re' : `${number}e`, type: 'avenue', direction: '' };
    return {
      name: String(number),
      type: pick(['Street', 'Avenue'], random),
      direction: town.population > 100_000 ? pick(['NW', 'NE', 'SW', 'SE'], random) : '',
    };
  }
  return { name: madeUpName(language, random), type: pick(TYPES[language], random), direction: '' };
}

export function fullName({ name, type, direction }) {
  return TYPES.fr.includes(type) && !/^\d/.test(name) ? `${type} ${name}` : `${name} ${type} ${direction}`.trim();
}

/** `share` of the country's addresses, in all of its towns. */
export function openModel(share) {
  const { shapes, records } = openDefaultData().read();
  const country = new Country(shapes);
  const places = records.flatMap(({ place }) => place ?? []);
  const towns = places
    .filter(({ layer, category, region }) => layer === 'locality' && category !== 'part' && region)
    .map((place, index) => ({ ...place, index, population: place.population || 800 }));
  const everyone = towns.reduce((sum, { population }) => sum + population, 0);
  const postalAreas = places.filter(({ layer }) => layer === 'postalcode');

  /** The same streets every time. Each has its ends, and its buildings with their units. */
  function* streetsOf(town) {
    const random = seededRandom(town.index + 1);
    const reach = Math.max(1_500, Math.sqrt(town.population) * 11);
    const perLng = METRES_PER_DEGREE * Math.cos((town.lat * Math.PI) / 180);
    const away = ({ lng, lat }) => Math.hypot((lng - town.lng) * perLng, (lat - town.lat) * METRES_PER_DEGREE);
    const own = postalAreas.filter(({ name }) => PROVINCES[town.region].postalLetters.includes(name[0]));
    const areas = own.sort((a, b) => away(a) - away(b)).slice(0, Math.ceil(town.population / 25_000));
    const taken = new Set();
    for (let index = 0, left = Math.round((ADDRESSES * share * town.population) / everyone); left > 0; index++) {
      const parts = streetName(town, index, random);
      const [angle, radius, isAcross] = [random() * 2 * Math.PI, Math.sqrt(random()) * reach, random() < 0.5];
      const from = [
        town.lng + (Math.cos(angle) * radius) / perLng,
        town.lat + (Math.sin(angle) * radius) / METRES_PER_DEGREE,
      ];
      // A few streets are very long.
      const count = Math.ceil((ADDRESSES_PER_STREET * 0.29) / (random() + 0.004) ** 0.7);
      const at = (along, aside = 0) =>
        isAcross
          ? [from[0] + along / perLng, from[1] + aside / METRES_PER_DEGREE]
          : [from[0] + aside / perLng, from[1] + along / METRES_PER_DEGREE];
      const length = 20 + count * 9;
      if (
        taken.size === taken.add(fullName(parts)).size ||
        ![from, at(length)].every((point) => country.contains(point))
      )
        continue;
      const first = pick([1, 1, 100, 1_000, 10_000], random);
      const area = pick(areas, random).name;
      let postcode;
      const buildings = Array.from({ length: count }, (_, n) => {
        if (n % 24 === 0)
          postcode = `${area}${Math.floor(random() * 10)}${pick(LETTERS, random)}${Math.floor(random() * 10)}`;
        const units = random() < (town.population > 100_000 ? 0.04 : 0.01) ? Math.ceil(2 / (random() + 0.01)) : 0;
        left -= units || 1;
        return { number: first + (n >> 1) * 4 + (n % 2), point: at(10 + n * 9, n % 2 ? 15 : -15), units, postcode };
      });
      yield { ...parts, at, length, buildings };
    }
  }
  return { towns, streetsOf, country };
}
