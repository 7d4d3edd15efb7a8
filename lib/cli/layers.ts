import { readLiveData } from '@/lib/db/live-data';
import { sparingDisk } from '@/lib/ingest/disk-guard';
import { parseLayerOptions } from '@/lib/ingest/layers/describe';
import { type FieldChoices, readLayer } from '@/lib/ingest/layers/read-layer';
import { removeLayers, storeLayer } from '@/lib/ingest/layers/store-layer';
import { listLayers } from '@/lib/layers/list';
import { counted, firstFew } from '@/lib/plural';
import { readSettings } from '@/lib/runtime/settings';
import { exitOnSignal } from './signals';
import { printTable, progress } from './terminal';
import { withDatabase, withStore } from './with-store';

export async function addLayerCommand(path: string, given: FieldChoices): Promise<void> {
  const settings = readSettings();
  const options = parseLayerOptions(given);
  progress.step(`Reading ${path}`);
  const read = await readLayer(path, given);
  exitOnSignal();
  const { layer, replaced } = await withStore(settings, (store) =>
    storeLayer(store, read, options, sparingDisk(progress, store.dataDir)),
  );
  progress.finish();
  const { features, leftOut } = read;
  const size = options.coverage || options.complete ? `${counted(features.length, 'feature')}.` : layer.coverage;
  console.log(`${replaced ? 'Replaced' : 'Added'} the layer ${layer.id}: ${size}`);
  if (read.isRenumbered)
    console.log('  Its ids repeat or are missing, so the features were numbered. Choose others with --id-field.');
  if (leftOut.length === 0) return;
  console.log(
    `  Left out ${leftOut.length.toLocaleString('en-CA')} with no shape, or with too few points for one: feature ${firstFew(leftOut)}.`,
  );
}

export async function listLayersCommand({ json }: { json?: boolean }): Promise<void> {
  const layers = listLayers(await withDatabase(readLiveData));
  if (json) return console.log(JSON.stringify(layers, null, 2));
  printTable(
    ['ID', 'NAME', 'LICENCE', 'COVERAGE'],
    layers.map(({ id, display_name, licence, coverage }) => [id, display_name.en, licence, coverage]),
  );
}

export async function removeLayersCommand(ids: string[]): Promise<void> {
  exitOnSignal();
  await withStore(readSettings(), (store) => removeLayers(store, ids, progress));
  progress.finish();
  console.log(`Removed ${ids.join(', ')}.`);
}
