// Pages state these too, so this file imports nothing.
export const LARGEST_UPLOAD_MB = 10;
export const MOST_ROWS = 50_000;
export const MOST_COLUMNS = 500;
/** In characters. The header and one row must fit in a request. */
export const LONGEST_ROW = 50_000;
export const MOST_ROWS_A_REQUEST = 200;
