// Sampleton, a fictional town on empty muskeg in northern Ontario. It has one of everything, so that every feature
// can be tried before any real streets are imported. West of the river is a grid in quadrants; east of it, a French
// quarter; to the south, an island with a ferry; to the north, a camp at the end of a winter road.
import type { Point } from '@/lib/geo/point';
import type { Tags } from './osm/elements';
import { Sketch, type Spot } from './osm/sketch';

const SAMPLE_ORIGIN: Point = [-85, 54];

/** Changed with the town, so that a deployment that has it gets the new one. */
export const SAMPLE_VERSION = '2';

const BLOCK = 200;
const BLOCKS = [0, 1, 2, 3, 4];
const POSTCODE = 'P0Z 1A1';

const POIS: [spot: Spot, tag: string, english: string, french: string, number?: string, street?: string][] = [
  [[-150, 15], 'amenity=cafe', 'Muskeg Coffee', 'Café du Muskeg', '75', 'Main Street'],
  [[-250, 15], 'amenity=pharmacy', 'Main Street Pharmacy', 'Pharmacie de la rue Main', '125', 'Main Street'],
  [[-350, 15], 'amenity=bank', 'Tamarack Credit Union', 'Caisse du Mélèze', '175', 'Main Street'],
  [[-450, 15], 'shop=supermarket', 'Northern Pantry', 'Le Garde-manger du Nord', '225', 'Main Street'],
  [[-550, 15], 'amenity=restaurant', 'The Low Bridge Grill', 'Grill du Pont-Bas', '275', 'Main Street'],
  [[-650, 15], 'amenity=fuel', 'Last Chance Fuel', 'Essence Dernière Chance', '325', 'Main Street'],
  [[-660, 25], 'amenity=charging_station', 'Main Street Charger', 'Borne de la rue Main'],
  [[-340, 20], 'amenity=atm', 'Tamarack ATM', 'Guichet du Mélèze'],
  [[100, 230], 'amenity=library', 'Sampleton Library', 'Bibliothèque de Saint-Exemple'],
  [[300, 430], 'amenity=school', 'Sampleton Public School', 'École publique de Saint-Exemple'],
  [[320, 460], 'amenity=kindergarten', 'Little Loons Daycare', 'Garderie Les Petits Huards'],
  [[-300, -430], 'amenity=hospital', 'Sampleton General Hospital', 'Hôpital général de Saint-Exemple'],
  [[-100, -230], 'amenity=clinic', 'Lowlands Clinic', 'Clinique des Basses-Terres'],
  [[500, -230], 'tourism=hotel', 'Aurora Hotel', 'Hôtel Aurore'],
  [[300, -230], 'amenity=fast_food', 'Quick Poutine', 'Poutine Express'],
  [[-300, 290], 'leisure=playground', 'Tamarack Playground', 'Terrain de jeux du Mélèze'],
  [[1480, 15], 'shop=bakery', 'Boulangerie du Pont', 'Boulangerie du Pont', '41', 'rue Principale'],
  [[1700, 215], 'amenity=pharmacy', 'Pharmacie Saint-Joseph', 'Pharmacie Saint-Joseph'],
  [[1720, -215], 'tourism=museum', 'Musée de la Traverse', 'Musée de la Traverse'],
];

function road(name: string, tags: Tags = {}): Tags {
  return { highway: 'residential', name, ...tags };
}

function address(number: number | string, street: string, tags: Tags = {}): Tags {
  return { 'addr:housenumber': String(number), 'addr:street': street, ...tags };
}

function drawGrid(town: Sketch): void {
  for (const [quadrant, east, north] of [
    ['NE', 1, 1],
    ['NW', -1, 1],
    ['SE', 1, -1],
    ['SW', -1, -1],
  ] as const) {
    for (const n of BLOCKS.slice(1)) {
      const avenue = `${n} Avenue ${quadrant}`;
      const along = BLOCKS.map((block): Spot => [east * block * BLOCK, north * n * BLOCK]);
      const across = BLOCKS.map((block): Spot => [east * n * BLOCK, north * block * BLOCK]);
      // The first avenues are a one-way pair: eastbound in the north, westbound in the south.
      town.way(along, road(avenue, n === 1 ? { oneway: east === north ? 'yes' : '-1' } : {}));
      town.way(across, road(`${n} Street ${quadrant}`));
      for (const block of BLOCKS.slice(1)) {
        const spot: Spot = [east * ((block - 1) * BLOCK + 40), north * n * BLOCK + 18];
        town.node(spot, address(block * 100 + 20, avenue, { 'addr:postcode': POSTCODE }));
      }
    }
  }
  const line = (from: number, to: number, spot: (metres: number) => Spot): Spot[] =>
    Array.from({ length: to - from + 1 }, (_, i) => spot((from + i) * BLOCK));
  const main = road('Main Street', { highway: 'secondary', 'name:en': 'Main Street', 'name:fr': 'rue Main' });
  const centre = road('Centre Street', { highway: 'tertiary', 'name:en': 'Centre Street', 'name:fr': 'rue du Centre' });
  town.way(
    line(-4, -3, (x) => [x, 0]),
    main,
  );
  // The low bridge: a railway passes over this block.
  town.way(
    line(-3, -2, (x) => [x, 0]),
    { ...main, maxheight: '3.2' },
  );
  town.way(
    line(-2, 4, (x) => [x, 0]),
    main,
  );
  town.way(
    line(-4, 4, (y) => [0, y]),
    centre,
  );

  town.node([-246, -18], address(123, 'Main Street', { 'addr:postcode': POSTCODE, 'addr:city': 'Sampleton' }));
  town.node([-256, -18], address('123 1/2', 'Main Street'));
  town.node([-270, -18], address('129A', 'Main Street'));
  for (const [x, low, kind] of [
    [-15, 2, 'even'],
    [15, 1, 'odd'],
  ] as const) {
    town.node([x, 20], address(low, 'Centre Street'));
    town.node([x, 780], address(low + 198, 'Centre Street'));
    town.way(
      [
        [x, 20],
        [x, 780],
      ],
      { 'addr:interpolation': kind },
    );
  }
}

function drawFrenchQuarter(town: Sketch): void {
  const [xs, ys] = [
    [1400, 1600, 1800, 2000],
    [-200, 0, 200, 800],
  ];
  const rows = ["avenue de l'Église", 'rue Principale', 'boulevard Saint-Joseph Est', 'chemin du Lac'];
  const columns = ["rue d'Iberville", '1re Avenue', '2e Avenue', 'rang Sainte-Anne'];
  for (const [i, name] of rows.entries()) {
    const y = ys[i] ?? 0;
    town.way(
      xs.map((x) => [x, y]),
      road(name),
    );
    for (const x of xs.slice(0, -1)) town.node([x + 100, y - 18], address((x - 1300) / 2, name));
  }
  for (const [i, name] of columns.entries()) {
    const x = xs[i] ?? 0;
    town.way(
      ys.map((y) => [x, y]),
      road(name),
    );
    town.node([x + 18, 100], address(200, name));
  }
  town.node([1700, 100], { place: 'suburb', name: 'Vieux-Saint-Exemple' });
  town.way(
    [
      [800, 0],
      [1400, 0],
    ],
    road('Toll Bridge', { highway: 'secondary', bridge: 'yes', toll: 'yes', 'name:fr': 'pont à péage' }),
  );
  // The free bridge is the long way round, and too weak for a loaded truck.
  town.way(
    [
      [800, 800],
      [1400, 800],
    ],
    road('Old Bridge', { bridge: 'yes', maxweight: '10', 'name:fr': 'Vieux pont' }),
  );
}

function drawOutskirts(town: Sketch): void {
  town.way(
    [
      [0, -800],
      [0, -1000],
    ],
    road('Wharf Road', { highway: 'tertiary' }),
  );
  town.way(
    [
      [0, -1000],
      [0, -2500],
    ],
    {
      route: 'ferry',
      name: 'Specimen Island Ferry',
      duration: '00:15',
      motor_vehicle: 'yes',
      foot: 'yes',
      bicycle: 'yes',
    },
  );
  town.way(
    [
      [0, -2500],
      [0, -2700],
      [0, -2900],
    ],
    road('Island Road', { highway: 'tertiary' }),
  );
  town.way(
    [
      [0, -2700],
      [300, -2700],
      [300, -2900],
      [0, -2900],
    ],
    road('Lighthouse Lane'),
  );
  town.node([18, -2800], address(10, 'Island Road'));
  town.node([150, -2800], { place: 'island', name: 'Specimen Island', 'name:fr': 'île Spécimen' });

  town.way(
    [
      [0, 800],
      [0, 3000],
      [0, 6000],
    ],
    road('Winter Road', { highway: 'unclassified', winter_road: 'yes', 'name:fr': "route d'hiver" }),
  );
  town.way(
    [
      [0, 6000],
      [200, 6000],
      [200, 6200],
      [0, 6200],
      [0, 6000],
    ],
    road('Camp Road'),
  );
  town.node([100, 6100], { place: 'hamlet', name: 'Placeholder Camp' });
}

/** What only the map shows. */
function drawScenery(town: Sketch): void {
  const shore = (spots: Spot[]): number => town.way([...spots, ...spots.slice(0, 1)], {});
  const lake = shore([
    [950, 2600],
    [900, 1200],
    [960, 300],
    [930, -500],
    [700, -930],
    [0, -1010],
    [-900, -980],
    [-1700, -1400],
    [-2000, -2400],
    [-1400, -3500],
    [200, -3900],
    [1700, -3500],
    [2400, -2300],
    [2100, -1100],
    [1400, -700],
    [1240, -300],
    [1270, 400],
    [1180, 1300],
    [1150, 2600],
  ]);
  const island = shore([
    [0, -2490],
    [350, -2540],
    [520, -2780],
    [400, -3020],
    [-20, -3060],
    [-220, -2800],
  ]);
  town.relation(
    [
      { type: 'way', ref: lake, role: 'outer' },
      { type: 'way', ref: island, role: 'inner' },
    ],
    { type: 'multipolygon', natural: 'water' },
  );
  town.way(
    [
      [-500, -900],
      [-500, 3000],
    ],
    { railway: 'rail' },
  );
  town.rectangle([-2200, 950], [-150, 2600], { natural: 'wood' });
  for (const [[x, y], tag] of POIS) {
    const back = Math.sign(y) * 26;
    if (!/playground|atm|charging/.test(tag))
      town.rectangle([x - 21, y - back / 6], [x + 21, y + back], { building: 'yes' });
  }
}

export function sampleTown(): Sketch {
  const town = new Sketch(SAMPLE_ORIGIN);
  const names = { name: 'Sampleton', 'name:en': 'Sampleton', 'name:fr': 'Saint-Exemple' };
  drawGrid(town);
  drawFrenchQuarter(town);
  drawOutskirts(town);
  drawScenery(town);
  for (const [spot, tag, name, french, number, street] of POIS) {
    const [key = '', value] = tag.split('=');
    town.node(spot, { [key]: value, name, 'name:fr': french, ...(number && street ? address(number, street) : {}) });
  }
  town.rectangle([-380, 220], [-220, 380], { leisure: 'park', name: 'Tamarack Park', 'name:fr': 'parc du Mélèze' });
  town.node([20, 10], { place: 'town', population: '2400', ...names });
  const limits = town.rectangle([-1200, -3200], [2400, 1200], {});
  town.relation([{ type: 'way', ref: limits, role: 'outer' }], {
    type: 'boundary',
    boundary: 'administrative',
    admin_level: '8',
    ...names,
  });
  return town;
}
