import type { Store } from '@/lib/db/store';
import { type ImportedDataset, type ImportRequest, importData, planImport } from '@/lib/ingest/import';
import { readSettings } from '@/lib/runtime/settings';
import { exitOnSignal } from './signals';
import { progress } from './terminal';
import { withStore } from './with-store';

function describe({ name, replaced, counts, outsideCanada }: ImportedDataset): string {
  const areas = Object.values(counts.layers).reduce((sum, count) => sum + count, 0);
  const totals = {
    streets: counts.streets,
    addresses: counts.addresses,
    POIs: counts.pois,
    places: counts.places,
    areas,
  };
  const listed = Object.entries(totals).map(([kind, count]) => `${count.toLocaleString('en-CA')} ${kind}`);
  const skipped = outsideCanada > 0 ? ` Left out ${outsideCanada.toLocaleString('en-CA')} records outside Canada.` : '';
  return `${replaced ? 'Replaced' : 'Imported'} ${name}: ${listed.join(', ')}.${skipped}`;
}

export async function runImport(store: Store, request: ImportRequest): Promise<void> {
  const imported = await importData(store, request, progress);
  progress.finish();
  for (const dataset of imported) console.log(describe(dataset));
}

export async function importCommand(inputs: string[], options: { as?: string; city?: string }): Promise<void> {
  const settings = readSettings();
  const request = { inputs, name: options.as, city: options.city, mirror: settings.osmMirror };
  // A mistyped name should not have to wait for the database to start.
  await planImport(request);
  exitOnSignal();
  await withStore(settings, (store) => runImport(store, request));
}
