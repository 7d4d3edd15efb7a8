import { join } from 'node:path';
import { between, distance } from '@/lib/geo/point';
import { PbfFileWriter } from '@/lib/ingest/osm/pbf-writer';
import { temporaryFolder } from '../../support/machine';
import { saved, sketchAt } from '../../support/towns';

export const CITIES = {
  Victoria: [-123.37, 48.43],
  Sidney: [-123.41, 48.69],
  Tsawwassen: [-123.08, 49.02],
  Vancouver: [-123.1, 49.26],
  Calgary: [-114.07, 51.05],
  Winnipeg: [-97.14, 49.9],
  Hearst: [-83.67, 49.69],
  Toronto: [-79.38, 43.7],
  Ottawa: [-75.7, 45.4],
  Montréal: [-73.6, 45.55],
  Québec: [-71.25, 46.82],
  Lévis: [-71.24, 46.815],
  Kamouraska: [-69.8, 47.6],
  Dégelis: [-68.8, 47.7],
  Bathurst: [-65.7, 47.6],
  Truro: [-63.3, 45.4],
  Sydney: [-60.25, 46.2],
  'Port aux Basques': [-59.14, 47.58],
  "St. John's": [-52.72, 47.56],
};
const FERRIES = { Tsawwassen: 'Strait Ferry', Lévis: 'River Ferry', 'Port aux Basques': 'Gulf Ferry' };

function fileWith(name, write) {
  const path = join(temporaryFolder(), `${name}.osm.pbf`);
  const writer = new PbfFileWriter(path);
  write(writer);
  writer.close();
  return path;
}

/** One road from coast to coast, with a node every kilometre and a way every twenty. */
function acrossCanada(writer) {
  const stops = Object.entries(CITIES);
  const ways = [];
  let id = 1;
  writer.node(id, ...stops[0][1]);
  for (const [at, [name, to]] of stops.slice(1).entries()) {
    const from = stops[at][1];
    const count = Math.ceil(distance(from, to) / 1000);
    const tags = FERRIES[name]
      ? { route: 'ferry', name: FERRIES[name], motorcar: 'yes', access: 'no' }
      : { highway: 'primary', name: `${name} Highway` };
    for (let step = 1; step <= count; step++) {
      if (step === 1 || (step % 20 === 0 && !FERRIES[name])) ways.push({ id: ways.length + 1, tags, refs: [id] });
      writer.node(++id, ...between(from, to, step / count));
      ways.at(-1).refs.push(id);
    }
  }
  for (const way of ways) writer.way(way);
}

/** What stands on the direct road of each test lane. The way round is 400 m longer. */
export const RESTRICTIONS = {
  height: { maxheight: '3' },
  width: { maxwidth: '2.3' },
  length: { maxlength: '10' },
  weight: { maxweight: '10' },
  axle_load: { maxaxleload: '5' },
  axle_count: { maxaxles: '3' },
  hazmat: { hazmat: 'no' },
  tolls: { toll: 'yes' },
  highways: { highway: 'motorway', oneway: 'no', maxspeed: '60' },
  designated: {},
  passengers: { highway: undefined, route: 'ferry', motorcar: 'no', duration: '00:00:10' },
};

export function networks() {
  const road = { highway: 'secondary', maxspeed: '60' };

  // On the 49th parallel in Manitoba: a short cut through North Dakota, and a road ten metres over the line.
  const border = sketchAt([-99.5, 48.9995]);
  border.way(
    [
      [0, 1000],
      [0, 100],
      [0, -500],
      [2000, -500],
      [2000, 100],
      [2000, 1000],
    ],
    road,
  );
  border.way(
    [
      [0, 1000],
      [0, 5000],
      [2000, 5000],
      [2000, 1000],
    ],
    road,
  );
  border.way(
    [
      [4000, -10],
      [5000, -10],
      [6000, -10],
    ],
    road,
  );

  const overlap = sketchAt([-110.04, 54.5]);
  const ids = [0, 1, 2, 3, 4, 5, 6].map((n) => 2 ** 35 + n);
  const side = (name, first, last) =>
    fileWith(name, (writer) => {
      for (let n = first; n <= last; n++) writer.node(ids[n], ...overlap.point([n * 1000, 0]));
      writer.way({ id: 2 ** 35, tags: { ...road, name: 'Meridian Road' }, refs: ids.slice(first, last + 1) });
    });

  const north = sketchAt([-134, 68]);
  north.way(
    [
      [0, 0],
      [1000, 0],
      [2000, 0],
    ],
    { highway: 'primary', winter_road: 'yes' },
  );
  north.way(
    [
      [2000, 0],
      [3000, 0],
      [4000, 0],
    ],
    { highway: 'primary', winter_road: 'yes' },
  );
  north.way(
    [
      [0, 0],
      [0, 20_000],
      [4000, 20_000],
      [4000, 0],
    ],
    { highway: 'unclassified' },
  );
  north.way(
    [
      [4000, 0],
      [9000, 0],
    ],
    { highway: 'unclassified', ice_road: 'yes', name: 'Delta Ice Road' },
  );
  north.way(
    [
      [9000, 0],
      [9000, 300],
    ],
    { highway: 'residential' },
  );
  north.way(
    [
      [0, 40_000],
      [500, 40_000],
    ],
    road,
  );
  north.way(
    [
      [500, 40_000],
      [1500, 40_000],
    ],
    { route: 'ferry', duration: '00:05' },
  );
  north.way(
    [
      [1500, 40_000],
      [2000, 40_000],
    ],
    road,
  );
  north.way(
    [
      [500, 40_000],
      [500, 60_000],
      [1500, 60_000],
      [1500, 40_000],
    ],
    road,
  );

  const depot = sketchAt([-106, 54.5]);
  for (const [lane, [name, tags]] of Object.entries(RESTRICTIONS).entries()) {
    const y = lane * 5_000;
    depot.way(
      [
        [-200, y],
        [0, y],
      ],
      road,
    );
    depot.way(
      [
        [0, y],
        [1000, y],
      ],
      { ...road, ...tags },
    );
    depot.way(
      [
        [0, y],
        [0, y + 200],
        [1000, y + 200],
        [1000, y],
      ],
      { ...road, hgv: name === 'designated' ? 'designated' : undefined },
    );
    depot.way(
      [
        [1000, y],
        [1200, y],
      ],
      road,
    );
  }
  depot.way(
    [
      [0, 60_000],
      [500, 60_000],
    ],
    road,
  );

  const files = [
    fileWith('canada', acrossCanada),
    side('alberta', 0, 4),
    side('saskatchewan', 2, 6),
    saved(border, 'border'),
    saved(north, 'north'),
    saved(depot, 'depot'),
  ];
  return { files, border, overlap, north, depot };
}
