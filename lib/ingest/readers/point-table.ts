// Any table of addresses or names with coordinates. The Open Database of Addresses and OpenAddresses are two such.
import { hash } from 'node:crypto';
import { findCategories } from '@/lib/address/categories';
import { withCapitals } from '@/lib/address/city-name';
import { newPlace } from '@/lib/address/place';
import type { SourceId } from '@/lib/db/sources';
import type { DataRecord } from '@/lib/ingest/records';
import { cellFor, columnsFor, columnsLike, type Role } from '@/lib/ingest/tables/columns';
import type { Table } from '@/lib/ingest/tables/table';
import { addressReader } from './address-columns';
import { alternateNames } from './geonames';
import { pointReader, type ReadContext, type Reader } from './reader';

const LABELS: Role[] = ['name', 'nameEn', 'nameFr', 'address', 'street'];

export function pointTableScore(header: string[]): number {
  const has = (role: Role): boolean => columnsFor(header, role).length > 0;
  return has('lng') && has('lat') && LABELS.some(has) ? 3 : 0;
}

function sourceOf(header: string[]): SourceId {
  if (columnsLike(header, /^(?:csduid|strnamepcs|fulladdr)$/).length >= 2) return 'statcan_oda';
  return columnsLike(header, /^(?:lon|number|district|hash)$/).length === 4 ? 'openaddresses' : 'csv';
}

async function* read(table: Table, source: SourceId, context: ReadContext): AsyncGenerator<DataRecord[]> {
  const { header } = table;
  const [id, name, english, french, other, kind] = [
    cellFor(header, 'id'),
    cellFor(header, 'name'),
    cellFor(header, 'nameEn'),
    cellFor(header, 'nameFr'),
    cellFor(header, 'altName'),
    cellFor(header, 'category'),
  ];
  const pointOf = pointReader(table.name, cellFor(header, 'lng'), cellFor(header, 'lat'), context);
  const addressOf = addressReader(header);

  for await (const rows of table.rows()) {
    const records: DataRecord[] = [];
    for (const row of rows) {
      const { cells } = row;
      const point = pointOf(row);
      if (!point) continue;
      const { address, whereabouts } = addressOf(cells);
      const label = name(cells) || english(cells) || french(cells);
      // Someone's own ids may repeat from file to file, so the id is drawn from what the row says.
      const sourceId =
        (source !== 'csv' && id(cells)) || hash('sha1', JSON.stringify([label, address, point])).slice(0, 16);
      if (address) records.push({ kind: 'address', sourceId, point, ...address, ...whereabouts });
      else if (!label) context.skip('no civic number and street, and no name', `${table.name}, row ${row.number}`);
      if (!label) continue;

      const alternates = other(cells)
        .split(/ ?[;|] ?/)
        .filter(Boolean);
      const names = {
        ...alternateNames(alternates, whereabouts.region === 'NU').names,
        ...(english(cells) && { en: english(cells) }),
        ...(french(cells) && { fr: french(cells) }),
      };
      const [category] = findCategories(kind(cells))?.length === 1 ? (findCategories(kind(cells)) ?? []) : [];
      const place = newPlace({
        layer: 'poi',
        source,
        sourceId,
        name: label,
        names: Object.keys(names).length > 0 ? names : null,
        aliases: alternates.length > 0 ? alternates : null,
        category: category?.id ?? null,
        lng: point[0],
        lat: point[1],
        housenumber: address?.housenumber ?? null,
        street: address ? withCapitals(address.street) : null,
        ...whereabouts,
      });
      records.push({ kind: 'place', place, mayBeTown: !address && !category });
    }
    context.progress.detail(`${table.name}, row ${rows.at(-1)?.number ?? ''}`);
    yield records;
  }
}

export function pointTableReader(table: Table): Reader {
  const source = sourceOf(table.header);
  return { source, read: (context) => read(table, source, context) };
}
