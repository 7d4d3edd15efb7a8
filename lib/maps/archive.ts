import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { arrayBuffer } from 'node:stream/consumers';
import { PMTiles, type Source, TileType } from 'pmtiles';
import { z } from 'zod';
import { messageOf, OperatorError } from '@/lib/errors';
import { textAndLinks } from './attribution';
import type { Tile } from './grid';

/** A PMTiles basemap, as it stood when it was opened. */
export interface Archive {
  /** Changes when the file does. */
  version: string;
  maxZoom: number;
  /** HTML, with nothing in it but text and links. */
  attribution: string | undefined;
  tile: (tile: Tile) => Promise<Uint8Array | undefined>;
}

const metadataSchema = z.object({ attribution: z.string().transform(textAndLinks).optional() });

function fileSource(path: string): Source {
  return {
    getKey: () => path,
    getBytes: async (start, length) => ({
      data: await arrayBuffer(createReadStream(path, { start, end: start + length - 1 })),
    }),
  };
}

async function open(location: string, previous: Archive | undefined): Promise<Archive> {
  const file = /^https?:/i.test(location) ? undefined : await stat(location);
  const reader = new PMTiles(file ? fileSource(location) : location);
  const header = await reader.getHeader();
  const version = file ? `${file.size}-${file.mtimeMs}` : `${header.tileDataLength}-${header.etag}`;
  if (version === previous?.version) return previous;
  if (header.tileType !== TileType.Mvt) throw new Error('its tiles are not vector tiles');
  if (file && file.size < header.tileDataOffset + (header.tileDataLength ?? 0)) throw new Error('it is cut off');
  return {
    version,
    maxZoom: header.maxZoom,
    attribution: metadataSchema.safeParse(await reader.getMetadata()).data?.attribution,
    async tile({ z, x, y }) {
      const found = await reader.getZxy(z, x, y);
      return found?.data.byteLength ? new Uint8Array(found.data) : undefined;
    },
  };
}

/** Opens the file or URL in UNMAP_BASEMAP, or gives `previous` back if it has not changed. */
export function openArchive(location: string, previous?: Archive): Promise<Archive> {
  return open(location, previous).catch((error: unknown) => {
    throw new OperatorError(`UNMAP_BASEMAP cannot be read as a PMTiles basemap: ${messageOf(error)}`);
  });
}
