// Ways that people write an address. They share no table with the grammar that they test.
const SHORT = {
  Street: 'St',
  Avenue: 'Ave',
  Road: 'Rd',
  Drive: 'Dr',
  Boulevard: 'Blvd',
  Crescent: 'Cres',
  Court: 'Crt',
  Place: 'Pl',
  Lane: 'Ln',
  Trail: 'Trl',
  Circle: 'Cir',
  Terrace: 'Terr',
  North: 'N',
  South: 'S',
  East: 'E',
  West: 'W',
  Ouest: 'O',
  Est: 'E',
  Chemin: 'ch.',
  Saint: 'St',
  Sainte: 'Ste',
};
const PROVINCES = [
  [-120, 'BC', 'British Columbia', 'B.C.'],
  [-110, 'AB', 'Alberta', 'Alta'],
  [-95, 'SK'],
  [-74.4, 'ON', 'Ontario', 'Ont.'],
  [0, 'QC', 'Québec', 'PQ'],
];
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

const pick = (items, random) => items[Math.floor(random() * items.length)];
const clean = ({ number, street, city }) => `${number} ${street}, ${city}`;
const unit = (random) => 1 + Math.floor(random() * 40) + (random() < 0.5 ? 100 * Math.ceil(random() * 20) : 0);

function abbreviated(street) {
  const french = street.replace(/^Avenue /, 'av. ').replace(/^Boulevard /, 'boul. ');
  return french.replace(/\p{L}+/gu, (word) => SHORT[word] ?? word);
}

/** One letter lost, added, changed or swapped, in any word of four letters or more. */
function withTypo(text, random) {
  const word = pick([...text.matchAll(/\p{L}{4,}/gu)], random);
  if (!word) return text;
  const at = word.index + Math.floor(random() * (word[0].length - 1));
  const [head, here, next, tail] = [text.slice(0, at), text[at], text[at + 1], text.slice(at + 2)];
  const letter = pick(LETTERS, random);
  return head + pick([next, here + letter + next, letter + next, next + here], random) + tail;
}

function provinceOf({ region, point: [lng, lat] }, random) {
  if (region) return region;
  if (lat > 60) return lng < -102 ? 'NT' : 'NU';
  return pick(PROVINCES.find(([east]) => lng < east).slice(1), random);
}

export const FORMS = {
  clean,
  abbreviated: (record) => clean({ ...record, street: abbreviated(record.street) }),
  'lower case, unaccented': (record) =>
    clean(record)
      .normalize('NFD')
      .replace(/[\p{M},]/gu, '')
      .toLowerCase(),
  'unit-civic': (record, random) => `${unit(random)}-${clean(record)}`,
  'Apt N': (record, random) =>
    random() < 0.5
      ? `Apt ${unit(random)}, ${clean(record)}`
      : `${record.number} ${record.street} Apt ${unit(random)}, ${record.city}`,
  'with province': (record, random) => `${clean(record)}, ${provinceOf(record, random)}`,
  'with postal code': (record, random) =>
    `${clean(record)} ${random() < 0.5 ? record.postcode : record.postcode.replace(' ', '').toLowerCase()}`,
  'one typo': (record, random) => withTypo(clean(record), random),
};

export function crossingForm({ streets, city }, random) {
  const names = (random() < 0.5 ? streets : streets.toReversed()).map((name) =>
    random() < 0.5 ? name : abbreviated(name),
  );
  return `${names.join(pick([' & ', ' and ', ' at ', ' / '], random))}, ${city}`;
}
