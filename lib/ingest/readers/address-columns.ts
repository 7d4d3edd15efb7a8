import { parseAddressLine } from '@/lib/address/address-line';
import { extractPostcode } from '@/lib/address/postcode';
import { parseRegion } from '@/lib/address/region';
import { joinStreet } from '@/lib/address/street-parts';
import { getOrCreate } from '@/lib/collections';
import { PROVINCE_CODES, PROVINCES, type ProvinceCode } from '@/lib/geo/provinces';
import type { AddressRecord, Whereabouts } from '@/lib/ingest/records';
import { cellFor, cellLike, columnsLike } from '@/lib/ingest/tables/columns';

export type RowAddress = Pick<AddressRecord, 'housenumber' | 'street' | 'unit'>;

/** Reads where a row says that it is, from whichever columns the table has. */
export function addressReader(
  header: string[],
): (cells: string[]) => { address: RowAddress | undefined; whereabouts: Whereabouts } {
  const [line, number, suffix, name, type, particle, direction, unit, city, province, postcode] = [
    cellFor(header, 'address'),
    cellFor(header, 'number'),
    cellFor(header, 'suffix'),
    cellFor(header, 'street'),
    cellFor(header, 'streetType'),
    cellFor(header, 'particle'),
    cellFor(header, 'direction'),
    cellFor(header, 'unit'),
    cellFor(header, 'city'),
    cellFor(header, 'region'),
    cellFor(header, 'postcode'),
  ];
  // The Open Database of Addresses has the whole street in one column, and its parts again beside it.
  const wholeStreet = columnsLike(header, /^strname$/).length > 0 ? cellLike(header, /^street$/) : undefined;
  const regions = new Map<string, ProvinceCode | null>();
  const streets = new Map<string, string>();

  function regionOf(text: string): ProvinceCode | null {
    return getOrCreate(
      regions,
      text,
      () => PROVINCE_CODES.find((code) => PROVINCES[code].statcanCode === text) ?? parseRegion(text) ?? null,
    );
  }

  function streetOf(cells: string[], inQuebec: boolean): string {
    const whole = wholeStreet?.(cells);
    const parts = whole
      ? { name: whole, type: '', particle: '', direction: '', inQuebec }
      : { name: name(cells), type: type(cells), particle: particle(cells), direction: direction(cells), inQuebec };
    return (
      parts.name &&
      getOrCreate(streets, `${parts.name}|${parts.type}|${parts.particle}|${parts.direction}|${inQuebec}`, () =>
        joinStreet(parts),
      )
    );
  }

  return (cells) => {
    const region = regionOf(province(cells));
    const street = streetOf(cells, region === 'QC');
    const isInParts = street && number(cells);
    const parsed = isInParts ? undefined : parseAddressLine(line(cells) || street);
    const housenumber = isInParts ? `${number(cells)} ${suffix(cells)}`.trim() : parsed?.housenumber;
    return {
      address: housenumber
        ? { housenumber, street: parsed?.street ?? street, unit: unit(cells) || (parsed?.unit ?? null) }
        : undefined,
      whereabouts: {
        city: city(cells) || (parsed?.city ?? null),
        areas: null,
        region: region ?? parsed?.region ?? null,
        postcode: extractPostcode(postcode(cells)).postcode ?? parsed?.postcode ?? null,
      },
    };
  };
}
