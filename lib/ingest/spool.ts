import { appendFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { hashOf } from '@/lib/address/lexicon';
import { append } from '@/lib/collections';

const BATCH_BYTES = 256 * 1024;
const GROUP_BATCH = 1_000;

/** Records set aside on disk, so that they can be read again without being held in memory. */
export class Spool<T> {
  size = 0;
  // Records wait as bytes: as objects, they would outlive the collections that are cheap.
  private waiting: Buffer | undefined;
  private used = 0;
  private readonly writtenLengths: number[] = [];

  constructor(
    private readonly path: string,
    private readonly batchBytes = BATCH_BYTES,
  ) {}

  add(record: T): void {
    this.size++;
    const text = `,${JSON.stringify(record)}`;
    const mostBytes = text.length * 3;
    this.waiting ??= Buffer.allocUnsafeSlow(this.batchBytes);
    if (this.used + mostBytes > this.batchBytes && this.used > 0) {
      this.store(this.waiting.subarray(0, this.used));
      this.used = 0;
    }
    if (mostBytes > this.batchBytes) this.store(Buffer.from(text));
    else this.used += this.waiting.write(text, this.used);
  }

  async *batches(): AsyncGenerator<T[]> {
    const parse = (bytes: Buffer): T[] => JSON.parse(`[${bytes.toString('utf8', 1)}]`);
    const file = this.writtenLengths.length > 0 ? await open(this.path) : undefined;
    try {
      let position = 0;
      for (const length of this.writtenLengths) {
        const bytes = Buffer.allocUnsafe(length);
        await file?.read(bytes, 0, length, position);
        position += length;
        yield parse(inflateRawSync(bytes, { chunkSize: this.batchBytes }));
      }
    } finally {
      await file?.close();
    }
    if (this.waiting) yield parse(this.waiting.subarray(0, this.used));
  }

  private store(bytes: Buffer): void {
    const packed = deflateRawSync(bytes, { level: 1 });
    appendFileSync(this.path, packed);
    this.writtenLengths.push(packed.length);
  }
}

/** All of Canada's addresses then make buckets of some 17,000. */
const BUCKETS = 1_024;
const BUCKET_BYTES = 64 * 1024;

/** A spool that gives back together the records that share a key, each group in the order that it came. */
export class GroupedSpool<T> {
  size = 0;
  private readonly buckets: Spool<T>[];

  constructor(
    path: string,
    private readonly keyOf: (record: T) => string,
  ) {
    this.buckets = Array.from({ length: BUCKETS }, (_, at) => new Spool(`${path}-${at}`, BUCKET_BYTES));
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
        for (let at = 0; at < group.length; at += GROUP_BATCH) yield group.slice(at, at + GROUP_BATCH);
    }
  }
}
