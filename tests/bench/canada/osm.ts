import { CATEGORIES } from '@/lib/address/categories';
import { PbfFileWriter } from '@/lib/ingest/osm/pbf-writer';
import { seededRandom } from '../../support/machine';
import { fullName, madeUpName, pick } from './model';

const TAGS = CATEGORIES.flatMap(({ id, osmTags: [tag] }) =>
  tag.endsWith('*') || id.startsWith('nature') ? [] : [tag.split('=')],
);
const CHAINS = ['Tim Hortons', 'Subway', 'Canada Post', 'Petro-Canada', 'Shoppers Drug Mart', 'Dollarama'];
const KINDS = ['Centre', 'House', 'Market', 'Services', 'Park', 'School', 'Café', 'and Sons'];
const FIRST_ID = 2 ** 32;

/** Every element, as its tags and its points. Most nodes are in buildings and lakes, as they are in Canada. */
function* elementsOf({ towns, streetsOf }) {
  for (const town of towns) {
    const random = seededRandom(town.index);
    const language = town.region === 'QC' ? 'fr' : 'en';
    for (const street of streetsOf(town)) {
      const { at, length, buildings } = street;
      const highway = length > 1_500 ? 'primary' : length > 600 ? 'tertiary' : 'residential';
      yield [
        { highway, name: fullName(street) },
        Array.from({ length: 2 + Math.floor(length / 20) }, (_, n) => at(n * 20, Math.sin(n) * 3)),
      ];
      for (const [n, { number }] of buildings.entries()) {
        const [along, aside] = [6 + n * 9, n % 2 ? 10 : -20];
        if (n % 2 === 0)
          yield [
            { building: 'yes' },
            [at(along, aside), at(along + 8, aside), at(along + 8, aside + 10), at(along, aside + 10)],
            true,
          ];
        if (random() > 0.05) continue;
        const [key, value] = TAGS[Math.floor(random() ** 2 * TAGS.length)];
        const name = random() < 0.1 ? pick(CHAINS, random) : `${madeUpName(language, random)} ${pick(KINDS, random)}`;
        yield [
          {
            [key]: value,
            name,
            ...(random() < 0.4 && { 'addr:housenumber': String(number), 'addr:street': fullName(street) }),
          },
          [at(along, aside)],
        ];
      }
      const [east, north, radius] = [(random() - 0.5) * 80_000, (random() - 0.5) * 80_000, 25 / (random() + 0.01)];
      const shore = Array.from({ length: 90 }, (_, n) => {
        const [angle, reach] = [(n / 45) * Math.PI, radius * (1 + 0.2 * Math.sin(n))];
        return at(east + Math.cos(angle) * reach, north + Math.sin(angle) * reach);
      });
      yield [
        {
          natural: pick(['water', 'water', 'wood'], random),
          ...(random() < 0.15 && { name: `${madeUpName(language, random)} Lake` }),
        },
        shore,
        true,
      ];
    }
  }
}

/** Writes an OpenStreetMap file with the register's streets. They do not meet, so it is no test of routing. */
export function writeOsm(model, path) {
  const writer = new PbfFileWriter(path);
  let node = FIRST_ID;
  for (const [tags, points] of elementsOf(model))
    for (const point of points) writer.node(node++, point[0], point[1], points.length === 1 ? tags : undefined);
  let [next, id] = [FIRST_ID, 0];
  for (const [tags, points, isClosed] of elementsOf(model)) {
    const refs = points.map(() => next++);
    if (refs.length > 1) writer.way({ id: ++id, tags, refs: isClosed ? [...refs, refs[0]] : refs });
  }
  writer.close();
  return node - FIRST_ID;
}
