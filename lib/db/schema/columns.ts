import { customType, timestamp } from 'drizzle-orm/pg-core';
import type { Box } from '@/lib/geo/box';
import type { Point } from '@/lib/geo/point';

export const boxLiteral = ([west, south, east, north]: Box): string => `(${west},${south}),(${east},${north})`;
/** Points are projected metres, and a centimetre is far quicker to write than all seventeen digits. */
export const pointLiteral = ([x, y]: Point): string => `(${Math.round(x * 100)}e-2,${Math.round(y * 100)}e-2)`;

export const box = customType<{ data: Box; driverData: string }>({ dataType: () => 'box', toDriver: boxLiteral });
export const point = customType<{ data: Point; driverData: string }>({
  dataType: () => 'point',
  toDriver: pointLiteral,
});
export const bytes = customType<{ data: Buffer }>({ dataType: () => 'bytea' });
export const time = (name: string) => timestamp(name, { withTimezone: true });
