import { appendFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { hashOf } from '@/lib/address/lexicon';
import { append } from '@/lib/collections';

const BATCH = 1_000;

/** Records set aside on disk, so that they can be read again without being held in memory. */
export class Spool<T> {
  size = 0;
  private batch: T[] = [];
  private readonly writtenLengths: number[] = [];

  constructor(
    private readonly path: string,
    private readonly batchSize = BATCH,
  ) {}

  add(record: T): void {
    this.size++;
    if (this.batch.push(record) < this.batchSize) return;
    const bytes = deflateRawSync(JSON.stringify(this.batch), { level: 1 });
    appendFileSync(this.path, bytes);
    this.writtenLengths.push(bytes.length);
    this.batch = [];
  }

  async *batches(): AsyncGenerator<T[]> {
    const file = this.writtenLengths.length > 0 ? await open(this.path) : undefined;
    try {
      let position = 0;
      for (const length of this.writtenLengths) {
        const bytes = Buffer.allocUnsafe(length);
        await file?.read(bytes, 0, length, position);
        position += length;
        yield JSON.parse(inflateRawSync(bytes).toString());
      }
    } finally {
      await file?.close();
    }
    yield this.batch;
  }
}

/** All of Canada's addresses then make buckets of some 70,000. */
const BUCKETS = 256;
const BUCKET_BATCH = 100;

/** A spool that gives back together the records that share a key, each group in the order that it came. */
export class GroupedSpool<T> {
  size = 0;
  private readonly buckets: Spool<T>[];

  constructor(
    path: string,
    private readonly keyOf: (record: T) => string,
  ) {
    this.buckets = Array.from({ length: BUCKETS }, (_, at) => new Spool(`${path}-${at}`, BUCKET_BATCH));
  }

  add(record: T): void {
    this.size++;
    this.buckets[((hashOf(this.keyOf(record)) >>> 0) % 65_521) % BUCKETS]?.add(record);
  }

  async *groups(): AsyncGenerator<T[]> {
    for (const bucket of this.buckets) {
      const groups = new Map<string, T[]>();
      for await (const batch of bucket.batches())
        for (const record of batch) append(groups, this.keyOf(record), record);
      for (const group of groups.values())
        for (let at = 0; at < group.length; at += BATCH) yield group.slice(at, at + BATCH);
    }
  }
}
