import { dataFolder } from '@/lib/db/data-folder';
import type { DatasetCounts } from '@/lib/db/schema/data';
import { exclusively, type Store } from '@/lib/db/store';
import { OperatorError } from '@/lib/errors';
import { counted } from '@/lib/plural';
import { SAMPLE_DATASET, stageDefaultData } from './built-in';
import { sparingDisk } from './disk-guard';
import { downloadRegion } from './download';
import { checkEmbeddedCapacity, checkEmbeddedDownload } from './embedded-capacity';
import type { PlannedDataset } from './plan';
import type { Progress } from './progress';
import { recognize } from './readers/recognize';
import { type Staged, Staging } from './staging';

export interface ImportOptions {
  city?: string;
  licence?: string;
  /** Where regions are downloaded from. */
  mirror: string;
}

export interface ImportedDataset {
  name: string;
  replaced: boolean;
  counts: DatasetCounts;
  /** A sentence for each kind of record that was left out. */
  leftOut: string[];
}

function leftOutOf({ survey, skipped }: Staged): string[] {
  return [
    ...(survey.outsideCanada > 0 ? [`${counted(survey.outsideCanada, 'record')} outside Canada`] : []),
    ...(survey.unnumbered > 0 ? [`${counted(survey.unnumbered, 'record')} whose civic number cannot be read`] : []),
    ...Array.from(skipped, ([reason, { count, first }]) => `${counted(count, 'row')} with ${reason} (first: ${first})`),
  ];
}

/** Imports every dataset and puts them all in service in one step, or fails and changes nothing. */
export async function importData(
  store: Store,
  plan: PlannedDataset[],
  options: ImportOptions,
  watcher: Progress,
): Promise<ImportedDataset[]> {
  const progress = sparingDisk(watcher, store.dataDir);
  const isEmbedded = !store.databaseUrl;
  const checkSize = isEmbedded ? checkEmbeddedDownload : undefined;
  for (const { regions, readers, loads } of plan) {
    for (const region of regions) {
      const download = (): Promise<string> =>
        downloadRegion(region, options.mirror, dataFolder(store.dataDir, 'downloads'), progress, checkSize);
      const extract = await recognize(await exclusively(store, `download-${region}`, download), undefined);
      readers.push(...extract.readers);
      loads.push(...extract.loads);
    }
  }

  const staged = await Staging.change(store, progress, async (staging) => {
    const kept = staging.live.datasets.filter((dataset) => plan.every(({ name }) => name !== dataset.name));
    if (isEmbedded)
      await checkEmbeddedCapacity(
        kept,
        plan.flatMap(({ loads }) => loads),
      );
    await stageDefaultData(staging);
    const added: [dataset: Staged, replaced: boolean][] = [];
    for (const { name, readers, unusedFiles } of plan) {
      const replaced = staging.datasets.some((dataset) => dataset.name === name);
      if (replaced) progress.note(`There is already a dataset named ${name}. This import will replace it.`);
      if (unusedFiles.length > 0)
        progress.note(`Not imported, since they hold no data that unmap knows: ${unusedFiles.join(', ')}.`);
      const dataset = await staging.add({
        name,
        title: name,
        source: readers[0]?.source ?? 'csv',
        city: options.city,
        licence: options.licence,
        async *read(context) {
          for (const reader of readers) yield* reader.read(context);
        },
      });
      if (!dataset.survey.extent && !dataset.hasRoads) {
        throw new OperatorError(
          `Nothing to import from ${name}: it has ${leftOutOf(dataset).join(', and ') || 'no roads, addresses or places'}.`,
        );
      }
      if (dataset.hasRoads) staging.remove(SAMPLE_DATASET);
      added.push([dataset, replaced]);
    }
    return added;
  });
  return staged.flatMap(([dataset, replaced]) =>
    dataset.counts ? { name: dataset.name, replaced, counts: dataset.counts, leftOut: leftOutOf(dataset) } : [],
  );
}

/** Takes datasets out of service, in one step. */
export function removeData(store: Store, names: string[], progress: Progress): Promise<void> {
  return Staging.change(store, progress, async (staging) => {
    for (const name of names) {
      const isImported = !name.startsWith('(') && staging.datasets.some((dataset) => dataset.name === name);
      if (!isImported) throw new OperatorError(`No imported dataset is named "${name}". \`unmap sources\` lists them.`);
      staging.remove(name);
    }
  });
}
