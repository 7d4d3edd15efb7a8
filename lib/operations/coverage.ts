import { ApiError } from '@/lib/errors';
import type { Country } from '@/lib/geo/country';
import type { Point } from '@/lib/geo/point';
import { swapAdvice } from './fields';

export function isSwapped(country: Country, [lng, lat]: Point): boolean {
  return country.contains([lat, lng]);
}

export function checkInCanada(country: Country, points: Point[]): void {
  const outside = points.find((point) => !country.contains(point));
  if (!outside) return;
  const advice = isSwapped(country, outside) ? `. ${swapAdvice(outside)}` : '';
  throw new ApiError('outside_coverage', `[${outside.join(', ')}] is outside Canada${advice}`);
}

export function checkCountry(country: string | undefined): void {
  if (country && !/^(?:ca|can|canada)$/i.test(country)) {
    throw new ApiError(
      'outside_coverage',
      `country ${JSON.stringify(country)} is outside coverage: only Canada is covered`,
    );
  }
}
