import { parseRegion } from '@/lib/address/region';
import { nameKey } from '@/lib/address/words';
import type { GeocodeResult } from './result';
import type { GeocodingContext } from './rows';
import { search } from './search';
import type { SearchOptions } from './search-area';

export interface AddressParts {
  address?: string;
  city?: string;
  /** As it was written. It helps to choose, and unlike the `region` option it filters nothing. */
  province?: string;
  postalcode?: string;
}

/** An address that comes in parts. The commas between them tell the grammar where each ends. */
export function searchParts(
  context: GeocodingContext,
  parts: AddressParts,
  options: SearchOptions,
): Promise<GeocodeResult[]> {
  const { address, city, postalcode } = parts;
  // Given as the city, "Québec" must not be taken for the province.
  const province = parts.province || (city && context.catalog.gazetteer.isTown(nameKey(city)) && parseRegion(city));
  // With no address, "Victoria" is the city and never the street.
  const layers =
    options.layers ??
    (address ? undefined : city || postalcode ? (['locality', 'postalcode'] as const) : (['region'] as const));
  return search(context, [address, city, province, postalcode].filter(Boolean).join(', '), { ...options, layers });
}
