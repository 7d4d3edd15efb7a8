// Minutes, days and months follow the clock, in UTC.
export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function minuteOf(now: number): number {
  return Math.floor(now / MINUTE_MS);
}

/** When the month of a moment ends, which also tells one month from another. */
export function endOfMonth(now: number): number {
  const date = new Date(now);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1);
}

export function dayOf(now: number): string {
  return new Date(now).toISOString().slice(0, 10);
}

export function firstOfMonth(now: number): string {
  return `${dayOf(now).slice(0, 7)}-01`;
}

export function secondsLeftInMinute(now: number): number {
  return Math.ceil((MINUTE_MS - (now % MINUTE_MS)) / 1000);
}

export function secondsLeftInMonth(now: number): number {
  return Math.ceil((endOfMonth(now) - now) / 1000);
}
