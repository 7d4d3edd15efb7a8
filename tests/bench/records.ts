// What the benchmarks ask about. With OpenStreetMap files they read the records from the files themselves, so that
// a mistake of the importer's counts against the score. Otherwise they read whatever the database holds.
import { append, minBy } from '@/lib/collections';
import { boxAround, boxCentre, boxOf } from '@/lib/geo/box';
import { distance } from '@/lib/geo/point';
import { BoxIndex } from '@/lib/geo/spatial-index';
import { PbfFile } from '@/lib/ingest/osm/pbf-file';

const CROSSABLE = /^(?:primary|secondary|tertiary|residential|unclassified|trunk)$/;
const NEIGHBOUR_WITHIN = 2_000;

async function readExtract(path) {
  const [positions, namesAt, addresses] = [new Map(), new Map(), []];
  const add = (tags, point) => {
    if (!/^\d+[A-Z]?$/.test(tags?.['addr:housenumber']) || !tags['addr:street']) return;
    const [number, street, city, postcode] = ['housenumber', 'street', 'city', 'postcode'].map(
      (part) => tags[`addr:${part}`],
    );
    addresses.push({ number, street, city, postcode, point });
  };
  const file = await PbfFile.open(path);
  await file.visit({
    node(id, lng, lat, tags) {
      positions.set(id, [lng, lat]);
      add(tags, [lng, lat]);
    },
    way({ tags, refs }) {
      const present = refs.filter((ref) => positions.has(ref));
      if (present.length > 0) add(tags, boxCentre(boxOf(present.map((ref) => positions.get(ref)))));
      if (tags.name && CROSSABLE.test(tags.highway)) for (const ref of present) append(namesAt, ref, tags.name);
    },
  });
  await file.close();
  const crossings = [...namesAt].flatMap(([ref, names]) => {
    const streets = [...new Set(names)].sort().slice(0, 2);
    return streets.length === 2 ? { streets, point: positions.get(ref) } : [];
  });
  return { addresses, crossings };
}

/** Each record without a city is asked for under that of the nearest record that has one. */
export async function recordsFromFiles(paths) {
  const extracts = [];
  for (const path of paths) extracts.push(await readExtract(path));
  const all = extracts.flatMap(({ addresses }) => addresses);
  const named = all.filter(({ city }) => city);
  const index = new BoxIndex(named, ({ point }) => [...point, ...point]);
  const withCity = (record) => {
    const neighbour = minBy(index.overlapping(boxAround(record.point, NEIGHBOUR_WITHIN)), ({ point }) =>
      distance(point, record.point),
    );
    return neighbour ? { ...record, city: neighbour.city } : [];
  };
  return {
    named,
    unnamed: all.filter(({ city }) => !city).flatMap(withCity),
    crossings: extracts.flatMap(({ crossings }) => crossings).flatMap(withCity),
    all,
  };
}

export async function recordsFromDatabase({ $client: sql }) {
  const rows = await sql`
    select a.label as number, p.name as street, p.city, a.postcode, array[a.lng, a.lat] as point
    from addresses a join places p on p.dataset = a.dataset and p.id = a.street
    where a.dataset in (select id from datasets where state = 'live') and a.label ~ '^[0-9]+[A-Z]?$'
      and hashtext(p.name) % (select 1 + greatest(reltuples, 0)::int / 200000 from pg_class where relname = 'addresses') = 0
    order by a.dataset, a.street, a.number, a.source_id`;
  return { named: [...rows], unnamed: [], crossings: [], all: [...rows] };
}

/** A seeded sample, with nothing drawn twice. */
export function draw(items, count, random) {
  return items
    .map((item) => [random(), item])
    .sort((a, b) => a[0] - b[0])
    .slice(0, count)
    .map(([, item]) => item);
}
