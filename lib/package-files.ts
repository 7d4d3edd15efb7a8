import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file that ships with the package. This module is one folder deep both as source and once compiled. */
export function packageFile(...path: string[]): string {
  return join(dirname(fileURLToPath(import.meta.url)), '..', ...path);
}
