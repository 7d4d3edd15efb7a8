import { appendFileSync } from 'node:fs';
import { open } from 'node:fs/promises';

const BATCH = 1_000;

/** Records set aside on disk, so that they can be read again without being held in memory. */
export class Spool<T> {
  size = 0;
  private batch: T[] = [];
  private readonly writtenLengths: number[] = [];

  constructor(private readonly path: string) {}

  add(record: T): void {
    this.size++;
    if (this.batch.push(record) < BATCH) return;
    const bytes = Buffer.from(JSON.stringify(this.batch));
    appendFileSync(this.path, bytes);
    this.writtenLengths.push(bytes.length);
    this.batch = [];
  }

  async *batches(): AsyncGenerator<T[]> {
    const file = await open(this.path, 'a+');
    try {
      let position = 0;
      for (const length of this.writtenLengths) {
        const { buffer } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
        position += length;
        yield JSON.parse(buffer.toString());
      }
    } finally {
      await file.close();
    }
    yield this.batch;
  }
}
