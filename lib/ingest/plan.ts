import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { getOrCreate, unique } from '@/lib/collections';
import { SOURCES } from '@/lib/db/sources';
import { OperatorError } from '@/lib/errors';
import { regionSlug } from './download';
import type { Load } from './embedded-capacity';
import { narReader } from './readers/nar';
import type { Reader } from './readers/reader';
import { recognize } from './readers/recognize';
import type { Table } from './tables/table';

export interface PlannedDataset {
  name: string;
  readers: Reader[];
  /** Extracts still to be downloaded. */
  regions: string[];
  unusedFiles: string[];
  loads: Load[];
}

function nameOfFile(path: string): string {
  const name = basename(resolve(path));
  return statSync(path).isDirectory() ? name : name.replace(/(?<=.)(?:-latest)?(?:\.osm)?\.\w+(?:\.gz|\.zip)?$/i, '');
}

/** Finds what each input is and which dataset it goes in, refusing bad ones before any work is done. */
export async function planImport(
  inputs: string[],
  options: { as?: string; sheet?: string },
): Promise<PlannedDataset[]> {
  const plan = new Map<string, PlannedDataset & { narTables: Table[] }>();
  for (const input of unique(inputs)) {
    const stats = statSync(input, { throwIfNoEntry: false });
    const region = stats?.isFile() ? undefined : regionSlug(input);
    if (!stats && !region) {
      throw new OperatorError(
        `${input} is neither a file nor a region. Regions are canada and the provinces and territories, such as pe or alberta.`,
      );
    }
    const { readers, narTables, unused, loads } = region
      ? { readers: [], narTables: [], unused: [], loads: [] }
      : await recognize(input, options.sheet);
    // The register's loose files are one dataset, whatever each is called.
    const isLoose = narTables.length > 0 && new Set(narTables.map(({ name }) => /location/i.test(name))).size < 2;
    const name = (options.as ?? region ?? (isLoose ? 'nar' : nameOfFile(input))).trim();
    if (!/^[^(\p{C}][^\p{C}]{0,199}$/u.test(name))
      throw new OperatorError(`"${name}" cannot name a dataset. Give another name with --as.`);
    if (options.as === undefined && !isLoose && plan.has(name)) {
      throw new OperatorError(`Two inputs would both be the dataset "${name}". Import them one at a time with --as.`);
    }
    const dataset = getOrCreate(plan, name, () => ({
      name,
      readers: [],
      regions: [],
      unusedFiles: [],
      loads: [],
      narTables: [],
    }));
    dataset.readers.push(...readers);
    dataset.narTables.push(...narTables);
    dataset.unusedFiles.push(...unused);
    dataset.loads.push(...loads);
    if (region) dataset.regions.push(region);
  }
  return [...plan.values()].map(({ narTables, ...dataset }) => {
    if (narTables.length > 0) dataset.readers.push(narReader(narTables));
    const sources = unique([
      ...dataset.readers.map(({ source }) => source),
      ...dataset.regions.map(() => 'osm' as const),
    ]);
    if (sources.length > 1) {
      const names = sources.map((source) => SOURCES[source].name).join('; ');
      throw new OperatorError(
        `The dataset "${dataset.name}" would mix sources with different licences (${names}). Import them separately.`,
      );
    }
    return dataset;
  });
}
