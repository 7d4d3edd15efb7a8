// The National Address Register: address files, and location files that hold their points.
import { hashOf } from '@/lib/address/lexicon';
import { joinStreet } from '@/lib/address/street-parts';
import { append } from '@/lib/collections';
import { OperatorError } from '@/lib/errors';
import { isWgs84, type Point } from '@/lib/geo/point';
import { IdCollector, NodeTable } from '@/lib/ingest/osm/node-table';
import type { DataRecord } from '@/lib/ingest/records';
import { cellFor, cellLike, columnsLike, parseDegrees } from '@/lib/ingest/tables/columns';
import type { Table } from '@/lib/ingest/tables/table';
import { addressReader } from './address-columns';
import type { ReadContext, Reader } from './reader';

/** Some locations have only the middle of their side of the block. */
const BLOCK_FACE_UNCERTAINTY = 120;

export const isLocations = (header: string[]): boolean =>
  columnsLike(header, /^(?:bg|reppoint|bfreppoint)latitude$/).length > 0;

export function narScore(header: string[]): number {
  const has = (pattern: RegExp): boolean => columnsLike(header, pattern).length > 0;
  return has(/^locguid$/) && (isLocations(header) || has(/^civicno$/)) ? 5 : 0;
}

/** 53 bits of a GUID's hash, so that millions of them fit a typed array. */
function numberOf(guid: string): number {
  const text = guid.toLowerCase();
  let second = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) second = Math.imul(second ^ text.charCodeAt(i), 0x5bd1e995) ^ (second >>> 15);
  return (hashOf(text) >>> 0) * 2 ** 21 + (second >>> 11);
}

async function readLocations(
  tables: Table[],
  context: ReadContext,
): Promise<(guid: string) => { point: Point; isBuilding: boolean } | undefined> {
  const ids = new IdCollector();
  // Four numbers for each location: its id, its point, and whether that is the building's own.
  const batches: Float64Array[] = [];
  for (const { name, header, rows } of tables) {
    const guid = cellLike(header, /^locguid$/);
    const pointIn = (prefix: string): ((cells: string[]) => Point) => {
      const [lng, lat] = [
        cellLike(header, new RegExp(`^${prefix}longitude$`)),
        cellLike(header, new RegExp(`^${prefix}latitude$`)),
      ];
      return (cells) => [parseDegrees(lng(cells)), parseDegrees(lat(cells))];
    };
    const [building, blockFace] = [pointIn('(?:bg|reppoint)'), pointIn('bfreppoint')];
    for await (const batch of rows()) {
      const values: number[] = [];
      for (const { cells } of batch) {
        const own = building(cells);
        const [lng, lat] = isWgs84(own) ? own : blockFace(cells);
        if (!isWgs84([lng, lat])) continue;
        const id = numberOf(guid(cells));
        ids.add(id);
        values.push(id, lng, lat, Number(isWgs84(own)));
      }
      batches.push(Float64Array.from(values));
      context.progress.detail(`${name}, row ${batch.at(-1)?.number ?? ''}`);
    }
  }
  const points = new NodeTable(ids.finish());
  const buildings = new Uint8Array(points.index.size);
  for (const values of batches.splice(0)) {
    for (let at = 0; at < values.length; at += 4) {
      const index = points.index.indexOf(values[at] ?? 0);
      points.set(index, values[at + 1] ?? 0, values[at + 2] ?? 0);
      buildings[index] = values[at + 3] ?? 0;
    }
  }
  return (guid) => {
    const index = points.index.indexOf(numberOf(guid));
    const point = points.at(index);
    return point && { point, isBuilding: buildings[index] === 1 };
  };
}

async function* readProvince(tables: Table[], context: ReadContext): AsyncGenerator<DataRecord[]> {
  const locate = await readLocations(
    tables.filter(({ header }) => isLocations(header)),
    context,
  );
  for (const { name, header, rows } of tables.filter((table) => !isLocations(table.header))) {
    const addressOf = addressReader(header);
    const cell = (key: string): ((cells: string[]) => string) => cellLike(header, new RegExp(`^${key}$`));
    const [id, location, french, postalTown] = [
      cellFor(header, 'id'),
      cell('locguid'),
      cell('csdfrename'),
      cell('mailmunname'),
    ];
    const [official, mailName, mailType, mailDirection] = [
      cell('officialstreetname'),
      cell('mailstreetname'),
      cell('mailstreettype'),
      cell('mailstreetdir'),
    ];
    for await (const batch of rows()) {
      const records: DataRecord[] = [];
      for (const { cells, number } of batch) {
        const located = locate(location(cells));
        const { address, whereabouts } = addressOf(cells);
        if (!located || !address) {
          context.skip(
            located ? 'no civic number and street' : 'no point in the location files',
            `${name}, row ${number}`,
          );
          continue;
        }
        const inQuebec = whereabouts.region === 'QC';
        const mailDiffers = mailName(cells) && mailName(cells) !== official(cells).toUpperCase();
        records.push({
          kind: 'address',
          sourceId: id(cells),
          point: located.point,
          uncertainty: located.isBuilding ? undefined : BLOCK_FACE_UNCERTAINTY,
          housenumber: address.housenumber,
          street: address.street,
          streetAlias: mailDiffers
            ? joinStreet({ name: mailName(cells), type: mailType(cells), direction: mailDirection(cells), inQuebec })
            : undefined,
          unit: address.unit,
          city: (inQuebec && french(cells)) || whereabouts.city || postalTown(cells) || null,
          areas: postalTown(cells) ? [postalTown(cells)] : null,
          region: whereabouts.region,
          postcode: whereabouts.postcode,
        });
      }
      context.progress.detail(`${name}, row ${batch.at(-1)?.number ?? ''}`);
      yield records;
    }
  }
}

export function narReader(tables: Table[]): Reader {
  const isWhole = (group: Table[]): boolean => new Set(group.map(({ header }) => isLocations(header))).size === 2;
  if (!isWhole(tables)) {
    throw new OperatorError(
      `The National Address Register needs its Address and Location files together, and ${tables[0]?.name} came alone. Import the zip file, its folder, or both files at once.`,
    );
  }
  // Joining one province at a time bounds the memory, where the files' names say which go together.
  const byProvince = new Map<string | undefined, Table[]>();
  for (const table of tables) append(byProvince, /(?:address|location)_(\w\w)(?![a-z])/i.exec(table.name)?.[1], table);
  const groups = [...byProvince.values()].every(isWhole) ? [...byProvince.values()] : [tables];
  return {
    source: 'statcan_nar',
    async *read(context) {
      for (const group of groups) yield* readProvince(group, context);
    },
  };
}
