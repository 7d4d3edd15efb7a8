import { type FileHandle, open } from 'node:fs/promises';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { PbfReader } from 'pbf';
import { messageOf, OperatorError } from '@/lib/errors';
import { type ElementType, MEMBER_TYPES, type OsmVisitor } from './elements';
import { decodeBlock, decodeHeader } from './pbf-decode';

// The format's own limits.
const LARGEST_BLOB_HEADER = 64 * 1024;
const LARGEST_BLOB = 32 * 1024 * 1024;
const UNDERSTOOD_FEATURES = ['OsmSchema-V0.6', 'DenseNodes', 'LocationsOnWays'];
const COMPRESSIONS: Record<number, string> = { 4: 'LZMA', 5: 'bzip2', 6: 'LZ4', 7: 'Zstandard' };
const READ_AHEAD = 4;

const inflateAsync = promisify(inflate);

interface Blob {
  offset: number;
  size: number;
  /** Known once it has been decoded, so that later passes skip the blocks that they do not need. */
  kinds?: Set<ElementType>;
}

export function looksLikePbf(head: Buffer): boolean {
  return head.subarray(4, 64).includes('OSMHeader');
}

/** An OpenStreetMap PBF file, read a block at a time, as many times as needed. */
export class PbfFile {
  timestamp: Date | undefined;
  private readonly blobs: Blob[] = [];

  private constructor(
    private readonly file: FileHandle,
    private readonly name: string,
  ) {}

  /** Walks the file's frames first, so that a cut-off file is refused before any work is done. */
  static async open(path: string): Promise<PbfFile> {
    const pbf = new PbfFile(await open(path), basename(path));
    try {
      await pbf.readFrames();
      return pbf;
    } catch (error) {
      await pbf.close();
      throw error;
    }
  }

  close(): Promise<void> {
    return this.file.close();
  }

  /** Visits every element of the kinds asked for, pausing after each block with the fraction done. */
  async *pass(visitor: OsmVisitor): AsyncGenerator<number> {
    const wanted = MEMBER_TYPES.filter((kind) => visitor[kind]);
    const blobs = this.blobs.filter(({ kinds }) => !kinds || wanted.some((kind) => kinds.has(kind)));
    const ahead: Promise<Uint8Array>[] = [];
    for (const [index, blob] of blobs.entries()) {
      for (const next of blobs.slice(index + ahead.length, index + READ_AHEAD)) {
        const bytes = this.unpack(next);
        bytes.catch(() => {});
        ahead.push(bytes);
      }
      const bytes = await ahead.shift();
      blob.kinds = await this.decoding(blob.offset, () => bytes && decodeBlock(bytes, visitor));
      yield (index + 1) / blobs.length;
    }
  }

  async visit(visitor: OsmVisitor): Promise<void> {
    for await (const _ of this.pass(visitor));
  }

  private async readFrames(): Promise<void> {
    const { size: fileSize } = await this.file.stat();
    if (!looksLikePbf(await this.read(0, Math.min(64, fileSize)))) {
      throw new OperatorError(`${this.name} is not an OpenStreetMap PBF file.`);
    }
    const cutOff = (): OperatorError =>
      new OperatorError(
        `${this.name} is cut off: it ends at byte ${fileSize}, in the middle of a block. Get it again.`,
      );
    for (let offset = 0; offset < fileSize; ) {
      if (offset + 4 > fileSize) throw cutOff();
      const headerSize = (await this.read(offset, 4)).readUInt32BE();
      if (headerSize === 0 || headerSize > LARGEST_BLOB_HEADER) throw this.damaged(offset, 'a block has no header');
      if (offset + 4 + headerSize > fileSize) throw cutOff();
      const header = new PbfReader(await this.read(offset + 4, headerSize));
      const blob: Blob = { offset: offset + 4 + headerSize, size: 0 };
      const type = await this.decoding(offset, () => {
        let type = '';
        for (let field = header.nextField(); field; field = header.nextField()) {
          if (field === 1) type = header.readString();
          else if (field === 3) blob.size = header.readVarint();
        }
        if (!(blob.size > 0 && blob.size <= LARGEST_BLOB)) throw new RangeError('a block has an impossible size');
        // The format lets a reader skip these, but no checksum covers the type: damage would lose a block in silence.
        if (type !== 'OSMData' && type !== 'OSMHeader') throw new RangeError('a block is of an unknown type');
        return type;
      });
      offset = blob.offset + blob.size;
      if (offset > fileSize) throw cutOff();
      if (type === 'OSMData') this.blobs.push(blob);
      else await this.readHeader(blob);
    }
  }

  private async readHeader(blob: Blob): Promise<void> {
    const header = await this.decoding(blob.offset, async () => decodeHeader(await this.unpack(blob)));
    const unknown = header.requiredFeatures.find((feature) => !UNDERSTOOD_FEATURES.includes(feature));
    if (unknown) throw new OperatorError(`${this.name} needs the PBF feature "${unknown}". Use an ordinary extract.`);
    this.timestamp = header.timestamp;
  }

  private async read(position: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  }

  private unpack({ offset, size }: Blob): Promise<Uint8Array> {
    return this.decoding(offset, async () => {
      const pbf = new PbfReader(await this.read(offset, size));
      for (let field = pbf.nextField(); field; field = pbf.nextField()) {
        if (field === 1) return pbf.readBytes();
        if (field === 3) return inflateAsync(pbf.readBytes(), { maxOutputLength: LARGEST_BLOB, chunkSize: 1 << 18 });
        if (field in COMPRESSIONS) {
          throw new OperatorError(`${this.name} is compressed with ${COMPRESSIONS[field]}. Save it with zlib.`);
        }
      }
      throw new RangeError('a block is empty');
    });
  }

  private async decoding<T>(offset: number, decode: () => T | Promise<T>): Promise<T> {
    try {
      return await decode();
    } catch (error) {
      // A failed system call is the disk's fault, not the file's.
      if (error instanceof OperatorError || (error instanceof Error && 'syscall' in error)) throw error;
      throw this.damaged(offset, messageOf(error));
    }
  }

  private damaged(offset: number, cause: string): OperatorError {
    return new OperatorError(`${this.name} is damaged near byte ${offset}: ${cause}.`);
  }
}
