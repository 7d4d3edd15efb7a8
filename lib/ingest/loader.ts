import { and, inArray, not, sql } from 'drizzle-orm';
import { recordedCivics } from '@/lib/address/civic-number';
import { Gazetteer } from '@/lib/address/gazetteer';
import type { Place } from '@/lib/address/place';
import { getOrCreate } from '@/lib/collections';
import { readResidentPlaces } from '@/lib/db/catalog';
import type { Database } from '@/lib/db/connection';
import { boxLiteral } from '@/lib/db/schema/columns';
import { type DatasetCounts, features } from '@/lib/db/schema/data';
import type { Box } from '@/lib/geo/box';
import type { Country } from '@/lib/geo/country';
import { polygonsSchema } from '@/lib/geo/geojson';
import type { Point } from '@/lib/geo/point';
import { DatasetWriter } from './dataset-writer';
import { isMunicipality, municipalityPlace, townsOnlyNamed } from './localities';
import { type Boundary, type Location, Locator } from './locator';
import type { TileWriter } from './map/tile-writer';
import { PostcodeBook } from './postcode-book';
import { type Progress, percent } from './progress';
import { StreetBook } from './street-book';
import { pointOf, type Survey } from './survey';

export interface LoadJob {
  db: Database;
  country: Country;
  dataset: number;
  source: string;
  /** The datasets whose towns and boundaries help to place these records. */
  context: number[];
  /** The city of records that have no boundary around them and name none. */
  city: string | undefined;
  progress: Progress;
  tiles: TileWriter;
}

async function readBoundaries({ db, context }: LoadJob, extent: Box | undefined): Promise<Boundary[]> {
  if (!extent) return [];
  const { layer, name, province, geometry } = features;
  const rows = await db
    .select({ layer, name, province, geometry })
    .from(features)
    .where(
      and(
        inArray(features.dataset, context),
        inArray(layer, ['municipalities', 'provinces']),
        not(features.approximate),
        sql`${features.box} && ${boxLiteral(extent)}::box`,
      ),
    );
  return rows.map((row) => ({ ...row, polygons: polygonsSchema.parse(JSON.parse(row.geometry)) }));
}

/** Writes the localities and boundaries, and returns what places every other record. */
async function loadGeography(job: LoadJob, found: Survey, writer: DatasetWriter): Promise<Locator> {
  const { country, source } = job;
  const known = await readResidentPlaces(job.db, job.context);
  const built = new Map<number, Gazetteer>();
  // The list only ever grows, so its length tells whether it has changed.
  const gazetteerWith = (places: Place[]): Gazetteer =>
    getOrCreate(built, places.length, () => new Gazetteer([...known, ...places], country));

  const listed = gazetteerWith(found.settled);
  const areas = found.boundaries.filter((area) => area.layer === 'provinces' || isMunicipality(listed, area));
  const municipal = areas.filter(({ layer }) => layer === 'municipalities');
  const places = [...found.settled, ...municipal.map((area) => municipalityPlace(listed, area, source))];
  for (const place of townsOnlyNamed(gazetteerWith(places), [...found.ballots, ...found.mentions], source))
    places.push(place);

  const boundaries = [...areas, ...(await readBoundaries(job, found.extent))].filter(
    (boundary) => !('approximate' in boundary && boundary.approximate),
  );
  const outlines = new Locator(listed, boundaries, [], undefined);
  for (const place of places) {
    const point: Point = [place.lng, place.lat];
    if (place.layer === 'locality') {
      place.region ??= outlines.provinceAt(point, listed.namedNear(place.name, point)?.place.region);
      if (place.category !== 'town') place.city ??= outlines.municipalityAt(point) ?? null;
    }
    writer.place(place);
    await writer.drain();
  }
  const locator = new Locator(gazetteerWith(places), boundaries, found.ballots, job.city);
  for (const area of areas)
    await writer.area({ ...area, province: area.province ?? locator.locate(pointOf(area)).region });
  return locator;
}

/** Loads one dataset's rows. Nothing serves them until the dataset is published. */
export async function loadDataset(job: LoadJob, found: Survey): Promise<DatasetCounts> {
  const writer = new DatasetWriter(job.db, job.dataset, job.tiles);
  const locator = await loadGeography(job, found, writer);
  const streets = new StreetBook(job.source, writer.nextId);
  const postcodes = new PostcodeBook();

  const total = found.streets.size * 2 + found.addresses.size + found.others.size;
  let done = 0;
  const advance = async (count: number): Promise<void> => {
    done += count;
    job.progress.detail(`loading ${percent(done / (total || 1))}`);
    await writer.drain();
  };

  for await (const batch of found.streets.batches()) {
    for (const record of batch) streets.outline(record, locator.locate(pointOf(record)));
    await advance(batch.length);
  }
  for await (const batch of found.streets.batches()) {
    for (const record of batch) writer.line(streets.placeStretch(record, locator.locate(pointOf(record))), record);
    await advance(batch.length);
  }
  for await (const group of found.addresses.groups()) {
    let previous: { point: Point; location: Location; street: number; areas: string } | undefined;
    for (const record of group) {
      const { point, street: name, sourceId, streetAlias, postcode } = record;
      const areas = `${record.areas} ${record.region} ${streetAlias}`;
      // A building's units all have its answers.
      if (previous?.point[0] !== point[0] || previous.point[1] !== point[1] || previous.areas !== areas) {
        const location = locator.locate(point, record);
        previous = {
          point,
          location,
          areas,
          street: streets.placeAddress(name, point, location, sourceId, streetAlias),
        };
      }
      writer.address(previous.street, record, recordedCivics(record.housenumber));
      if (postcode) postcodes.add(postcode, point, previous.location);
    }
    await advance(group.length);
  }
  for await (const batch of found.others.batches()) {
    for (const record of batch) {
      const point = pointOf(record);
      if (record.kind === 'seasonal') writer.seasonalRoad(record);
      else if (record.kind === 'area') await writer.area({ ...record, province: locator.locate(point).region });
      else if (record.kind === 'place' && record.mayBeTown && locator.isKnownTown(record.place.name, point)) {
        writer.place({ ...record.place, layer: 'locality', category: 'settlement', city: null });
      } else if (record.kind === 'place') {
        writer.place(
          { ...record.place, ...locator.locate(point, record.place, record.place.category?.startsWith('nature.')) },
          { unnamed: record.unnamed },
        );
      } else {
        writer.range(
          streets.placeAddress(record.street, point, locator.locate(point, record), record.sourceId),
          record,
        );
      }
    }
    await advance(batch.length);
  }
  for (const [id, place] of streets.places()) {
    writer.place(place, { id });
    await advance(0);
  }
  for (const place of postcodes.places(job.source)) {
    writer.place(place);
    await advance(0);
  }
  await writer.finish();
  return writer.counts;
}
