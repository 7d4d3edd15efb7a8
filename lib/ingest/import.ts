import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { append } from '@/lib/collections';
import { dataFolder } from '@/lib/db/data-folder';
import type { DatasetCounts } from '@/lib/db/schema';
import { exclusively, type Store } from '@/lib/db/store';
import { OperatorError } from '@/lib/errors';
import { SAMPLE_DATASET, stageDefaultData } from './built-in';
import { downloadRegion, regionSlug } from './download';
import { PbfFile } from './osm/pbf-file';
import { readOsmFiles } from './osm-input';
import type { Progress } from './progress';
import { type DatasetInput, type Staged, Staging } from './staging';

export interface ImportRequest {
  /** Paths of files, or names of regions. */
  inputs: string[];
  /** One name for all the inputs together. */
  name?: string;
  city?: string;
  /** Where regions are downloaded from. */
  mirror: string;
}

export interface ImportedDataset {
  name: string;
  replaced: boolean;
  counts: DatasetCounts;
  outsideCanada: number;
}

type Input = { path: string } | { region: string };

function identify(input: string): Input {
  const stats = statSync(input, { throwIfNoEntry: false });
  if (stats?.isFile()) return { path: input };
  const region = regionSlug(input);
  if (region) return { region };
  if (stats) throw new OperatorError(`${input} is not a file. Name the files themselves, such as ${input}/*.osm.pbf.`);
  throw new OperatorError(
    `${input} is neither a file nor a region. Regions are canada and the provinces and territories, such as pe or alberta.`,
  );
}

function defaultName(input: Input): string {
  if ('region' in input) return input.region;
  return basename(input.path).replace(/(?<=.)(?:-latest)?(?:\.osm)?\.\w+$/i, '');
}

/** Groups the inputs by dataset, refusing bad ones before any work is done. */
export async function planImport({
  inputs,
  name,
}: Pick<ImportRequest, 'inputs' | 'name'>): Promise<Map<string, Input[]>> {
  const plan = new Map<string, Input[]>();
  for (const input of [...new Set(inputs)].map(identify)) {
    const dataset = (name ?? defaultName(input)).trim();
    if (!/^[^(\p{C}][^\p{C}]{0,199}$/u.test(dataset))
      throw new OperatorError(`"${dataset}" cannot name a dataset. Give another name with --as.`);
    if (name === undefined && plan.has(dataset)) {
      throw new OperatorError(
        `Two inputs would both be the dataset "${dataset}". Import them one at a time with --as.`,
      );
    }
    if ('path' in input) await (await PbfFile.open(input.path)).close();
    append(plan, dataset, input);
  }
  return plan;
}

/** Imports every input and puts them all in service in one step, or fails and changes nothing. */
export async function importData(store: Store, request: ImportRequest, progress: Progress): Promise<ImportedDataset[]> {
  const download = (region: string): Promise<string> =>
    exclusively(store, `download-${region}`, () =>
      downloadRegion(region, request.mirror, dataFolder(store.dataDir, 'downloads'), progress),
    );
  const files = new Map<string, string[]>();
  for (const [name, inputs] of await planImport(request)) {
    for (const input of inputs) append(files, name, 'path' in input ? input.path : await download(input.region));
  }

  const staged = await Staging.change(store, progress, async (staging) => {
    await stageDefaultData(staging);
    const added: [dataset: Staged, replaced: boolean][] = [];
    for (const [name, paths] of files) {
      const replaced = staging.datasets.some((dataset) => dataset.name === name);
      if (replaced) progress.note(`There is already a dataset named ${name}. This import will replace it.`);
      const read: DatasetInput['read'] = (context) => readOsmFiles(paths, 'osm', context);
      const dataset = await staging.add({ name, title: name, source: 'osm', city: request.city, read });
      const { extent, outsideCanada } = dataset.survey;
      if (!extent && !dataset.hasRoads) {
        const cause =
          outsideCanada > 0 ? 'everything in it lies outside Canada' : 'it holds no roads, addresses or places';
        throw new OperatorError(`Nothing to import from ${paths.map((path) => basename(path)).join(', ')}: ${cause}.`);
      }
      if (dataset.hasRoads) staging.remove(SAMPLE_DATASET);
      added.push([dataset, replaced]);
    }
    return added;
  });
  return staged.flatMap(([{ name, counts, survey }, replaced]) =>
    counts ? { name, replaced, counts, outsideCanada: survey.outsideCanada } : [],
  );
}
