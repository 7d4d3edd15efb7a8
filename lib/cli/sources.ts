import { coverageOf, listProvinces } from '@/lib/db/coverage';
import { readLiveData } from '@/lib/db/live-data';
import { removeData } from '@/lib/ingest/import';
import { readSettings } from '@/lib/runtime/settings';
import { exitOnSignal } from './signals';
import { printTable, progress } from './terminal';
import { withDatabase, withStore } from './with-store';

export async function listSourcesCommand({ json }: { json?: boolean }): Promise<void> {
  const datasets = (await withDatabase(readLiveData)).datasets.filter(({ layer }) => !layer).map(coverageOf);
  if (json) return console.log(JSON.stringify(datasets, null, 2));
  printTable(
    ['NAME', 'SOURCE', 'WHERE', 'PLACES', 'STREETS', 'ADDRESSES', 'POIS', 'IMPORTED', 'LICENCE'],
    datasets.map(({ name, source, provinces, counts, imported_at, licence }) => [
      name,
      source,
      listProvinces(provinces, ' '),
      ...[counts.places, counts.streets, counts.addresses, counts.pois].map((count) => count.toLocaleString('en-CA')),
      imported_at.slice(0, 10),
      licence,
    ]),
  );
}

export async function removeSourcesCommand(names: string[]): Promise<void> {
  exitOnSignal();
  await withStore(readSettings(), (store) => removeData(store, names, progress));
  progress.finish();
  console.log(`Removed ${names.join(', ')}.`);
}
