import { setFlagsFromString } from 'node:v8';
import type { Store } from '@/lib/db/store';
import { type ImportedDataset, type ImportOptions, importData } from '@/lib/ingest/import';
import { type PlannedDataset, planImport } from '@/lib/ingest/plan';
import { counted } from '@/lib/plural';
import { readSettings } from '@/lib/runtime/settings';
import { exitOnSignal } from './signals';
import { progress } from './terminal';
import { withStore } from './with-store';

function describe({ name, replaced, counts, leftOut }: ImportedDataset): string {
  const areas = Object.values(counts.layers).reduce((sum, count) => sum + count, 0);
  const listed = [
    counts.streets && counted(counts.streets, 'street'),
    counts.addresses && counted(counts.addresses, 'address', 'addresses'),
    counts.pois && counted(counts.pois, 'POI'),
    counts.places && counted(counts.places, 'place'),
    areas && counted(areas, 'area'),
  ].filter(Boolean);
  return [
    `${replaced ? 'Replaced' : 'Imported'} ${name}: ${listed.join(', ') || 'unnamed roads'}.`,
    ...leftOut.map((what) => `  Left out ${what}.`),
  ].join('\n');
}

export async function runImport(store: Store, plan: PlannedDataset[], options: ImportOptions): Promise<void> {
  const imported = await importData(store, plan, options, progress);
  progress.finish();
  for (const dataset of imported) console.log(describe(dataset));
}

export async function importCommand(
  inputs: string[],
  options: { as?: string; city?: string; licence?: string; sheet?: string },
): Promise<void> {
  const settings = readSettings();
  // A mistyped name should not have to wait for the database to start.
  const plan = await planImport(inputs, options);
  exitOnSignal();
  // Left alone, the heap grows to twice what an import holds before it is collected.
  setFlagsFromString('--heap-growing-percent=25');
  await withStore(settings, (store) => runImport(store, plan, { ...options, mirror: settings.osmMirror }));
}
