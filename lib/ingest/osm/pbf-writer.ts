import { closeSync, openSync, writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { PbfWriter } from 'pbf';
import { getOrCreate } from '@/lib/collections';
import { type ElementType, MEMBER_TYPES, type OsmRelation, type OsmWay, type Tags } from './elements';

const BLOCK_ELEMENTS = 8_000;
const BLOCK_BYTES = 8_000_000;

function deltas(values: number[]): number[] {
  return values.map((value, i) => value - (values[i - 1] ?? 0));
}

function encode(write: (pbf: PbfWriter) => void): Uint8Array {
  const pbf = new PbfWriter();
  write(pbf);
  return pbf.finish();
}

/** Writes OpenStreetMap elements to a PBF file, in the order given. */
export class PbfFileWriter {
  private readonly file: number;
  private kind: ElementType | undefined;
  private count = 0;
  private strings = new Map([['', 0]]);
  private group = new PbfWriter();
  private nodes: Record<'ids' | 'lats' | 'lngs' | 'pairs', number[]> = { ids: [], lats: [], lngs: [], pairs: [] };

  constructor(path: string) {
    this.file = openSync(path, 'w');
    const header = encode((pbf) => {
      pbf.writeStringField(4, 'OsmSchema-V0.6');
      pbf.writeStringField(4, 'DenseNodes');
      pbf.writeStringField(16, 'unmap');
    });
    this.writeBlob('OSMHeader', header);
  }

  node(id: number, lng: number, lat: number, tags?: Tags): void {
    this.begin('node');
    const { ids, lats, lngs, pairs } = this.nodes;
    ids.push(id);
    lats.push(Math.round(lat * 1e7));
    lngs.push(Math.round(lng * 1e7));
    if (tags) pairs.push(...this.tagIndexes(tags).flat());
    pairs.push(0);
  }

  way({ id, tags, refs }: OsmWay): void {
    this.begin('way');
    this.element(3, id, tags, (pbf) => pbf.writePackedSVarint(8, deltas(refs)));
  }

  relation({ id, tags, members }: OsmRelation): void {
    this.begin('relation');
    const roles = members.map(({ role }) => this.stringIndex(role));
    const types = members.map(({ type }) => MEMBER_TYPES.indexOf(type));
    this.element(4, id, tags, (pbf) => {
      pbf.writePackedVarint(8, roles);
      pbf.writePackedSVarint(9, deltas(members.map(({ ref }) => ref)));
      pbf.writePackedVarint(10, types);
    });
  }

  close(): void {
    try {
      this.flush();
    } finally {
      closeSync(this.file);
    }
  }

  private element(field: number, id: number, tags: Tags, writeRest: (pbf: PbfWriter) => void): void {
    const pairs = this.tagIndexes(tags);
    const [keys, values] = [pairs.map((pair) => pair[0]), pairs.map((pair) => pair[1])];
    const write = (_: unknown, pbf: PbfWriter): void => {
      pbf.writeVarintField(1, id);
      pbf.writePackedVarint(2, keys);
      pbf.writePackedVarint(3, values);
      writeRest(pbf);
    };
    this.group.writeMessage(field, write, undefined);
  }

  private tagIndexes(tags: Tags): [key: number, value: number][] {
    const pairs: [number, number][] = [];
    for (const key in tags) {
      const value = tags[key];
      // Index 0, the empty string, ends a node's tags.
      if (key && value !== undefined) pairs.push([this.stringIndex(key), this.stringIndex(value)]);
    }
    return pairs;
  }

  private stringIndex(text: string): number {
    return getOrCreate(this.strings, text, () => this.strings.size);
  }

  private begin(kind: ElementType): void {
    if (kind !== this.kind || this.count >= BLOCK_ELEMENTS || this.group.pos >= BLOCK_BYTES) this.flush();
    this.kind = kind;
    this.count++;
  }

  private flush(): void {
    if (this.count === 0) return;
    if (this.kind === 'node') {
      const { ids, lats, lngs, pairs } = this.nodes;
      const dense = encode((pbf) => {
        pbf.writePackedSVarint(1, deltas(ids));
        pbf.writePackedSVarint(8, deltas(lats));
        pbf.writePackedSVarint(9, deltas(lngs));
        pbf.writePackedVarint(10, pairs);
      });
      this.group.writeBytesField(2, dense);
    }
    const table = encode((pbf) => {
      for (const text of this.strings.keys()) pbf.writeStringField(1, text);
    });
    const block = encode((pbf) => {
      pbf.writeBytesField(1, table);
      pbf.writeBytesField(2, this.group.finish());
    });
    this.count = 0;
    this.strings = new Map([['', 0]]);
    this.group = new PbfWriter();
    this.nodes = { ids: [], lats: [], lngs: [], pairs: [] };
    this.writeBlob('OSMData', block);
  }

  private writeBlob(type: string, bytes: Uint8Array): void {
    const blob = encode((pbf) => {
      pbf.writeVarintField(2, bytes.length);
      pbf.writeBytesField(3, deflateSync(bytes, { level: 1 }));
    });
    const header = encode((pbf) => {
      pbf.writeStringField(1, type);
      pbf.writeVarintField(3, blob.length);
    });
    const length = Buffer.alloc(4);
    length.writeUInt32BE(header.length);
    writeFileSync(this.file, Buffer.concat([length, header, blob]));
  }
}
