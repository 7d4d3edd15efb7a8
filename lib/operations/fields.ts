// Arguments as they really arrive: from a query string, where all is text, or from a model, which sends numbers as
// strings, points as objects and one value for a list. Each field's JSON Schema shows only its plain form.
import { z } from 'zod';
import type { Box } from '@/lib/geo/box';
import { isWgs84, type Point } from '@/lib/geo/point';
import { isObject, jsonExcess, MOST_VALUES, parseJson } from '@/lib/json';

const DECIMAL = /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s*$/i;

function toNumber(value: unknown): unknown {
  return typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value;
}

/** Some models write a list or an object as JSON inside a string. */
function unquoted(value: unknown): unknown {
  const isJson = typeof value === 'string' && /^\s*[[{]/.test(value) && !jsonExcess(value, MOST_VALUES.counted);
  return isJson ? (parseJson(value) ?? value) : value;
}

function toList(given: unknown): unknown {
  const value = unquoted(given);
  if (typeof value !== 'string') return value === undefined || Array.isArray(value) ? value : [value];
  const items = value.replace(/^\s*\[|\]\s*$/g, '').split(',', MOST_VALUES.unchecked);
  return items.map((item) => item.trim().replace(/^"(.*)"$/, '$1')).filter(Boolean);
}

function toNumbers(value: unknown, count: number): number[] | undefined {
  const list = toList(value);
  const numbers = Array.isArray(list) && list.length === count ? list.map(toNumber) : [];
  return numbers.length > 0 && numbers.every((item): item is number => Number.isFinite(item)) ? numbers : undefined;
}

function toPoint(given: unknown): Point | undefined {
  const value = unquoted(given);
  if (isObject(value)) {
    const { lng, lon, long, longitude, lat, latitude, coordinates } = value;
    return toPoint(Array.isArray(coordinates) ? coordinates : [lng ?? lon ?? long ?? longitude, lat ?? latitude]);
  }
  const [lng, lat] = toNumbers(value, 2) ?? [];
  return lng === undefined || lat === undefined ? undefined : [lng, lat];
}

function toBox(given: unknown): number[] | undefined {
  const value = unquoted(given);
  if (!isObject(value)) return toNumbers(value, 4);
  const { west, south, east, north, minLng, minLat, maxLng, maxLat, minLon, maxLon } = value;
  return toNumbers([west ?? minLng ?? minLon, south ?? minLat, east ?? maxLng ?? maxLon, north ?? maxLat], 4);
}

type Refuse = (message: string, kind?: 'invalid_location' | 'too_many_locations') => never;

/** A field read by a function, for what zod's own checks would word poorly. */
export function field<T>(jsonSchema: object, read: (value: unknown, refuse: Refuse) => T): z.ZodType<T> {
  return z
    .unknown()
    .meta({ ...jsonSchema })
    .transform((value, context) =>
      read(value, (message, kind) => {
        context.addIssue({ code: 'custom', message, params: { kind } });
        return z.NEVER;
      }),
    );
}

export function swapAdvice([lng, lat]: Point): string {
  return `Longitude comes first: did you mean [${lat}, ${lng}]?`;
}

/** Latitude first, in the range of Canada's. The border is not at hand here, and the point is refused either way. */
export const looksSwapped = ([lat, lng]: Point): boolean => lat > 41 && lat < 84 && lng > -142 && lng < -52;

const POINT_SCHEMA = { type: 'array', items: { type: 'number' }, minItems: 2, maxItems: 2 };

export const point = field<Point>(POINT_SCHEMA, (value, refuse) => {
  const read = toPoint(value);
  if (!read) return refuse('must be [longitude, latitude]');
  if (isWgs84(read)) return read;
  const advice = looksSwapped(read) ? `. ${swapAdvice(read)}` : '';
  return refuse(`must be [longitude, latitude], within ±180 and ±90${advice}`, 'invalid_location');
});

export function points(fewest: number, most: number): z.ZodType<Point[]> {
  const counted = field({}, (given, refuse) => {
    const value = toPoint(given) ? [given] : unquoted(given);
    if (!Array.isArray(value) || value.length < fewest) {
      return refuse(`must be a list of ${fewest > 0 ? `at least ${fewest} ` : ''}[longitude, latitude] points`);
    }
    return value.length > most
      ? refuse(`has ${value.length} points; the limit is ${most}`, 'too_many_locations')
      : value;
  });
  return counted
    .pipe(z.array(point))
    .meta({ type: 'array', items: POINT_SCHEMA, minItems: fewest || undefined, maxItems: most });
}

export const box = field<Box>(
  { type: 'array', items: { type: 'number' }, minItems: 4, maxItems: 4 },
  (value, refuse) => {
    const [west = Number.NaN, south = 0, east = 0, north = 0] = toBox(value) ?? [];
    const isSwapped = looksSwapped([west, south]) && looksSwapped([east, north]);
    if (!isSwapped && west <= east && south <= north && isWgs84([west, south]) && isWgs84([east, north]))
      return [west, south, east, north];
    const advice = isSwapped ? `. Longitude comes first: did you mean [${[south, west, north, east].join(', ')}]?` : '';
    return refuse(`must be [minLng, minLat, maxLng, maxLat]${advice}`);
  },
);

export function number(lowest: number, highest: number, { whole = false } = {}): z.ZodType<number> {
  return field({ type: whole ? 'integer' : 'number', minimum: lowest, maximum: highest }, (value, refuse) => {
    const read = toNumber(value);
    const isValid = typeof read === 'number' && read >= lowest && read <= highest && (!whole || Number.isInteger(read));
    return isValid ? read : refuse(`must be a ${whole ? 'whole ' : ''}number from ${lowest} to ${highest}`);
  });
}

/** A whole number that is brought within its range rather than refused. */
export function clamped(lowest: number, highest: number): z.ZodType<number> {
  return field({ type: 'integer', minimum: lowest, maximum: highest }, (value, refuse) => {
    const read = toNumber(value);
    return typeof read === 'number'
      ? Math.min(highest, Math.max(lowest, Math.round(read)))
      : refuse('must be a number');
  });
}

export const flag = field({ type: 'boolean' }, (value, refuse) => {
  const read = typeof value === 'object' ? '' : String(value).toLowerCase();
  return (
    read === 'true' || read === '1' || (read === 'false' || read === '0' ? false : refuse('must be true or false'))
  );
});

export function text(longest: number): z.ZodType<string> {
  return field({ type: 'string' }, (value, refuse) => {
    const given: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
    const read = typeof given === 'number' ? String(given) : given;
    if (read !== undefined && typeof read !== 'string') return refuse('must be text');
    if (!read?.trim()) return refuse('is required');
    return read.length > longest ? refuse(`is longer than ${longest} characters`) : read.trim();
  });
}

export function oneOf<const T extends string>(choices: readonly T[]): z.ZodType<T> {
  return field({ type: 'string', enum: choices }, (value, refuse) => {
    const read = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
    return choices.find((choice) => choice === read) ?? refuse(`must be one of ${choices.join(', ')}`);
  });
}

export function list<T>(item: z.ZodType<T>, fewest: number, most: number): z.ZodType<T[]> {
  const counted = field({}, (value, refuse) => {
    const read = toList(value) ?? [];
    if (!Array.isArray(read) || read.length > most) return refuse(`takes at most ${most} values`);
    return read.length < fewest ? refuse('is required') : read;
  });
  const { $schema: _, ...items } = z.toJSONSchema(item, { io: 'input' });
  return counted.pipe(z.array(item)).meta({ type: 'array', items, minItems: fewest || undefined, maxItems: most });
}

export const language = text(35).describe('A language tag, such as en, fr or iu');

export const layerId = text(100);
