import { getOrCreate } from '@/lib/collections';
import { BulkInsert } from '@/lib/db/bulk-insert';
import type { Database } from '@/lib/db/connection';
import { tileCells } from '@/lib/db/schema/data';
import { Cutter } from '@/lib/maps/cutter';

/** The more that is held, the fewer rows a tile is spread over. */
const HELD_BYTES = 200_000_000;

/** Stores one dataset's part of the basemap and of the overlays. */
export class TileWriter {
  private readonly cutters = new Map<string, Cutter>();
  private readonly rows: BulkInsert<typeof tileCells>;
  private batch = 0;

  constructor(
    db: Database,
    private readonly dataset: number,
  ) {
    this.rows = new BulkInsert(db, tileCells);
  }

  tileset(name: string): Cutter {
    return getOrCreate(this.cutters, name, () => new Cutter());
  }

  /** Stores what has been cut, if there is much of it. */
  async drain(): Promise<void> {
    let held = 0;
    for (const { size } of this.cutters.values()) held += size;
    if (held > HELD_BYTES) await this.finish();
  }

  async finish(): Promise<void> {
    const { dataset, rows } = this;
    const batch = this.batch++;
    for (const [tileset, cutter] of this.cutters) {
      for (const { cell, pieces } of cutter.take()) {
        rows.add({ dataset, tileset, cell, batch, pieces });
        if (rows.isFull) await rows.send();
      }
    }
    await rows.finish();
  }
}
