import { parseRegion } from '@/lib/address/region';
import { joinStreet } from '@/lib/address/street-parts';
import { fold } from '@/lib/address/words';
import { OperatorError } from '@/lib/errors';
import type { AddressParts } from '@/lib/geocoding/structured';
import { type Cell, columnsFor, firstFilled, headerKey, type Role } from '@/lib/ingest/tables/columns';
import type { HeaderScore } from '@/lib/ingest/tables/table';
import { filledCells, isInsideTable } from './table-rows';

/** A column's header, or its position from 0. */
type Column = string | number;

/** The columns that the user has chosen. One that is left out is found by its header, and null is none. */
export interface ChosenColumns {
  address?: Column[];
  city?: Column | null;
  province?: Column | null;
  postalCode?: Column | null;
}

export interface AddressColumns {
  /** The positions of those that are used. */
  used: number[];
  /** Without one, rows can be placed only by town or postal code. */
  hasStreet: boolean;
  partsOf: (cells: string[]) => AddressParts;
}

/** A header that only contains the word, such as "Shipping address", counts when no header is the word itself. */
const ROLES = {
  address: { flag: '--address', word: /\b(?:address|adresse|addr|street|rue)\b/ },
  city: { flag: '--city', word: /\b(?:city|ville|town|municipality|municipalite)\b/ },
  region: { flag: '--province', word: /\b(?:province|prov)\b/ },
  postcode: { flag: '--postal-code', word: /\b(?:postal code|code postal|postcode|zip)\b/ },
};
const NOT_POSTAL = /\b(?:e ?mail|courriel|electronique|ip|web|mac|url|id|type|direction|number|no|2|3)\b/;

function candidates(header: string[], role: keyof typeof ROLES): number[] {
  const exact = columnsFor(header, role);
  if (exact.length > 0) return exact;
  return header.flatMap((text, at) => {
    const words = fold(text.replace(/([a-z])([A-Z\d])/g, '$1 $2')).replace(/[^a-z0-9]+/g, ' ');
    const isAnother =
      role === 'address' && [ROLES.city, ROLES.region, ROLES.postcode].some(({ word }) => word.test(words));
    return ROLES[role].word.test(words) && !NOT_POSTAL.test(words) && !isAnother ? at : [];
  });
}

function namedColumns(header: string[], name: string): number[] {
  return header.flatMap((text, at) =>
    text.trim() === name.trim() || (headerKey(name) && headerKey(text) === headerKey(name)) ? at : [],
  );
}

/** "Ville" or "Rue" may be a cell of data. "Address" is not, nor is a row of nothing but such words. */
function isSurelyHeader(cells: string[]): boolean {
  const roles = ['name', 'number', 'street', 'unit', 'city', 'region', 'postcode'] as const;
  return (
    columnsFor(cells, 'address').length > 0 ||
    roles.flatMap((role) => columnsFor(cells, role)).length === filledCells(cells).length
  );
}

export function headerScore(chosen: ChosenColumns): HeaderScore {
  const names = [...(chosen.address ?? []), chosen.city, chosen.province, chosen.postalCode].filter(
    (name) => typeof name === 'string',
  );
  return (header, above) => {
    const named = names.filter((name) => namedColumns(header, name).length > 0).length;
    // A printed report repeats its header on each page.
    if (above.some((row) => row.join() === header.join())) return 0;
    if (named === 0 && isInsideTable(header, above) && !isSurelyHeader(header)) return 0;
    const roles = ['address', 'city', 'region', 'postcode'] as const;
    // A header is the word itself more often than a title or a cell of data is.
    const exact = [...roles, 'street' as const].filter((role) => columnsFor(header, role).length > 0).length;
    return named * 10 + exact + roles.filter((role) => candidates(header, role).length > 0).length;
  };
}

export function findAddressColumns(header: string[], chosen: ChosenColumns): AddressColumns {
  const listed = (columns: number[]): string => columns.map((at) => `"${header[at]}"`).join(', ');
  const used = new Set<number>();
  const reading = (columns: number[]): Cell => {
    for (const column of columns) used.add(column);
    return firstFilled(columns);
  };
  const named = (name: Column | null): Cell => {
    if (typeof name !== 'string') return reading(name === null ? [] : [name]);
    const columns = namedColumns(header, name);
    if (columns.length === 1) return reading(columns);
    const problem = columns.length === 0 ? 'No column is' : 'Several columns are';
    throw new OperatorError(`${problem} headed "${name}". The columns are ${listed([...header.keys()])}.`);
  };
  const found = (role: keyof typeof ROLES, name: Column | null | undefined): Cell => {
    if (name !== undefined) return named(name);
    const columns = candidates(header, role);
    // Beside "City", "Community" is only a lesser name for the same. Two addresses are two places.
    const isAmbiguous =
      role === 'address' ||
      columnsFor(header, role).length === 0 ||
      namedColumns(header, header[columns[0] ?? 0] ?? '').length > 1;
    if (columns.length > 1 && isAmbiguous)
      throw new OperatorError(`Any of ${listed(columns)} could be meant. Choose with ${ROLES[role].flag}.`);
    return reading(columns.slice(0, 1));
  };
  const part = (role: Role): Cell => reading(columnsFor(header, role).slice(0, 1));
  const has = (role: Role): boolean => columnsFor(header, role).length > 0;

  const [city, province, postalcode] = [
    found('city', chosen.city),
    found('region', chosen.province),
    found('postcode', chosen.postalCode),
  ];
  const placeColumns = used.size;
  let address: Cell;
  if (chosen.address) {
    const lines = chosen.address.map(named);
    address = (cells) => lines.map((line) => line(cells)).join(' ');
  } else {
    // "Number" beside a whole address is as likely a customer's number.
    const isInParts = has('street') && (has('number') || !has('address'));
    const unused: Cell = () => '';
    const [line, second, unit] = [isInParts ? unused : found('address', undefined), part('address2'), part('unit')];
    const inParts = (role: Role): Cell => (isInParts ? part(role) : unused);
    const [number, suffix, name, type, particle, direction] = [
      inParts('number'),
      inParts('suffix'),
      inParts('street'),
      inParts('streetType'),
      inParts('particle'),
      inParts('direction'),
    ];
    address = (cells) => {
      const inQuebec = parseRegion(province(cells)) === 'QC';
      const street =
        name(cells) &&
        joinStreet({
          name: name(cells),
          type: type(cells),
          particle: particle(cells),
          direction: direction(cells),
          inQuebec,
        });
      const first = line(cells) || `${number(cells)} ${suffix(cells)} ${street}`.trim();
      const marked = first && unit(cells).replace(/^#?(\w{0,2}\d\w*|\w)$/, 'Unit $1');
      return [marked, first, second(cells)].filter(Boolean).join(', ');
    };
  }
  return {
    used: [...used].sort((a, b) => a - b),
    hasStreet: used.size > placeColumns,
    partsOf: (cells) => ({
      address: address(cells).trim(),
      city: city(cells),
      province: province(cells),
      postalcode: postalcode(cells),
    }),
  };
}

export type ColumnRole = keyof ChosenColumns;

/** For each role, the columns that would be read unasked, or 'ambiguous' where the command would stop and ask. */
export function suggestColumns(header: string[]): Record<ColumnRole, number[] | 'ambiguous'> {
  const alone = (role: ColumnRole): number[] | 'ambiguous' => {
    try {
      return findAddressColumns(header, {
        address: [],
        city: null,
        province: null,
        postalCode: null,
        [role]: undefined,
      }).used;
    } catch (error) {
      if (error instanceof OperatorError) return 'ambiguous';
      throw error;
    }
  };
  return {
    address: alone('address'),
    city: alone('city'),
    province: alone('province'),
    postalCode: alone('postalCode'),
  };
}
