// Pages state these too, so this file imports nothing.
export const SCOPES = ['geocode', 'route', 'data', 'maps'] as const;
export const SHORTEST_PASSWORD = 8;
export const LONGEST_PASSWORD = 128;
export const LONGEST_KEY_NAME = 100;
export const MOST_ORIGINS = 20;
export const MOST_KEYS = 50;
export const LONGEST_OVERLAP_HOURS = 720;
