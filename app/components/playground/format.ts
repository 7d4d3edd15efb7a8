import type { Language } from '@/lib/docs/pages';

export function distanceText(metres: number, language: Language): string {
  const [value, unit] = metres < 1_000 ? [Math.round(metres), 'meter'] : [metres / 1_000, 'kilometer'];
  return value.toLocaleString(`${language}-CA`, { style: 'unit', unit, maximumFractionDigits: 1 });
}

export function durationText(seconds: number): string {
  const minutes = Math.max(1, Math.round(seconds / 60));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${String(minutes % 60).padStart(2, '0')}`;
}

/** From the nearest band of an isochrone to the farthest. */
export const BAND_COLOURS = ['#1f8a4c', '#d9a514', '#d8402f'];
