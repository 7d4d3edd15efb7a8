/** Postgres takes neither a NUL nor half of a surrogate pair. */
export function storable(text: string): string {
  return text.replaceAll('\0', '').toWellFormed();
}

/** Excel takes a file without one for Windows-1252. */
export const BYTE_ORDER_MARK = '\ufeff';
