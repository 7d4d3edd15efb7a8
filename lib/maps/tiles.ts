import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Catalog } from '@/lib/db/catalog';
import type { Database } from '@/lib/db/connection';
import { Fresh } from '@/lib/db/fresh';
import { ApiError } from '@/lib/errors';
import { type Archive, openArchive } from './archive';
import { drawBasemap, drawOverlay } from './draw';
import { MAX_ZOOM, type Tile } from './grid';
import { Payload } from './payload';

const CACHE_BYTES = 64 * 1024 * 1024;
/** How often UNMAP_BASEMAP is looked at again, in case it has been replaced. */
const ARCHIVE_CHECK_MS = { file: 1_000, url: 60_000 };

/** What a style needs to know of the tiles. */
export interface Tileset {
  version: string;
  maxZoom: number;
  /** HTML, if the tiles are not drawn from the imported data. */
  attribution?: string;
}

function checkTile({ z, x, y }: Tile, maxZoom: number): void {
  if (z > maxZoom) throw new ApiError('bad_request', `z must be a whole number from 0 to ${maxZoom}`);
  for (const [name, value] of Object.entries({ x, y }))
    if (value >= 2 ** z) throw new ApiError('bad_request', `${name} must be from 0 to ${2 ** z - 1} at zoom ${z}`);
}

/** One process's tiles. Each is drawn once, however many ask for it meanwhile, and kept while there is room. */
export class Tiles {
  private readonly archive: Fresh<Archive> | undefined;
  private readonly cache = new LRUCache<string, Payload, () => Promise<Uint8Array | undefined>>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ gzipped }) => 500 + (gzipped?.length ?? 0),
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: draw }) => Payload.of(await draw()),
  });

  constructor(archive: string | undefined) {
    if (!archive) return;
    const maxAge = ARCHIVE_CHECK_MS[/^https?:/i.test(archive) ? 'url' : 'file'];
    this.archive = new Fresh((previous) => openArchive(archive, previous), maxAge);
  }

  async describeBasemap(catalog: Catalog): Promise<Tileset> {
    const archive = await this.archive?.get();
    if (!archive) return { version: String(catalog.version), maxZoom: MAX_ZOOM };
    const { version, maxZoom, attribution = '© OpenStreetMap contributors' } = archive;
    return { version: hash('sha1', version).slice(0, 8), maxZoom, attribution };
  }

  async basemap(db: Database, catalog: Catalog, tile: Tile): Promise<Payload> {
    const archive = this.archive && (await this.archive.get());
    checkTile(tile, Math.max(MAX_ZOOM, archive?.maxZoom ?? 0));
    return this.cached(
      `/${archive?.version ?? catalog.version}`,
      tile,
      () => archive?.tile(tile) ?? drawBasemap(db, catalog, tile),
    );
  }

  overlay(db: Database, catalog: Catalog, layer: string, tile: Tile): Promise<Payload> {
    checkTile(tile, MAX_ZOOM);
    return this.cached(`${layer}/${catalog.version}`, tile, () => drawOverlay(db, catalog, layer, tile));
  }

  private cached(tileset: string, { z, x, y }: Tile, draw: () => Promise<Uint8Array | undefined>): Promise<Payload> {
    return this.cache.forceFetch(`${tileset}/${z}/${x}/${y}`, { context: draw });
  }
}
