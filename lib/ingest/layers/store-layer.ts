import { readCatalog } from '@/lib/db/catalog';
import type { LayerDescription } from '@/lib/db/schema/data';
import type { Store } from '@/lib/db/store';
import { OperatorError } from '@/lib/errors';
import type { ProvinceCode } from '@/lib/geo/provinces';
import { stageDefaultData } from '@/lib/ingest/built-in';
import { FeatureWriter } from '@/lib/ingest/feature-writer';
import { LARGE_LAYER, OverlayDrawer } from '@/lib/ingest/map/overlay';
import { TileWriter } from '@/lib/ingest/map/tile-writer';
import { type Progress, percent } from '@/lib/ingest/progress';
import { Staging } from '@/lib/ingest/staging';
import { isStandardLayer } from '@/lib/layers/list';
import { describe, type LayerOptions } from './describe';
import { provincesOf } from './provinces-of';
import type { ReadLayer } from './read-layer';

/** A layer is a dataset. The brackets keep it apart from any that an import can name. */
const datasetOf = (id: string): string => `(layer ${id})`;

/** Puts a layer in service in one step, in place of any with its id, or fails and changes nothing. */
export async function storeLayer(
  store: Store,
  { features, extent }: ReadLayer,
  options: LayerOptions,
  progress: Progress,
): Promise<{ layer: LayerDescription; replaced: boolean }> {
  const { db } = store;
  const { id, licence } = options;
  const name = datasetOf(id);
  // The default data tells each feature's province.
  await Staging.change(store, progress, stageDefaultData);
  return Staging.change(store, progress, async (staging) => {
    const catalog = await readCatalog(db, staging.live);
    if (!catalog) throw new Error('The default data must be loaded first');
    const replaced = staging.datasets.some((dataset) => dataset.name === name);
    progress.step(`Loading ${id}`);
    const { layer } = await staging.addLoaded({ name, source: 'layer', licence }, async (dataset) => {
      const tiles = new TileWriter(db, dataset);
      const writer = new FeatureWriter(db, dataset, new OverlayDrawer(tiles, features.length > LARGE_LAYER));
      const found = new Set<ProvinceCode>();
      for (const [at, feature] of features.entries()) {
        const { all, main: province } = provincesOf(feature.geometry, catalog.gazetteer);
        for (const code of all) found.add(code);
        await writer.add({ ...feature, layer: id, province });
        await tiles.drain();
        progress.detail(percent(at / features.length));
      }
      const provinces = [...found].sort();
      const counts = { places: 0, streets: 0, addresses: 0, pois: 0, provinces, ...(await writer.finish()) };
      await tiles.finish();
      return {
        counts,
        extent,
        layer: describe(options, { count: features.length, extent, provinces }, catalog.gazetteer),
      };
    });
    return { layer, replaced };
  });
}

export function removeLayers(store: Store, ids: string[], progress: Progress): Promise<void> {
  return Staging.change(store, progress, async (staging) => {
    for (const id of new Set(ids)) {
      if (isStandardLayer(id)) throw new OperatorError(`${id} is a standard layer, and cannot be removed.`);
      if (!staging.datasets.some(({ name }) => name === datasetOf(id)))
        throw new OperatorError(`There is no layer "${id}". \`unmap layer list\` lists them.`);
      staging.remove(datasetOf(id));
    }
  });
}
