// Field numbers are those of OpenStreetMap's osmformat.proto.
import { PbfReader } from 'pbf';
import { type ElementType, MEMBER_TYPES, type OsmRelation, type OsmVisitor, type OsmWay, type Tags } from './elements';

interface Block {
  strings: string[];
  /** Nanodegrees. */
  granularity: number;
  latOffset: number;
  lngOffset: number;
}

export interface PbfHeader {
  requiredFeatures: string[];
  timestamp: Date | undefined;
}

/** A block usually holds 8,000 elements. Its 32 MiB could hold a list that takes gigabytes once it is read. */
const LONGEST_LIST = 2_000_000;

function checkLength(length: number): void {
  if (length > LONGEST_LIST) throw new RangeError('a list is impossibly long');
}

export function decodeHeader(bytes: Uint8Array): PbfHeader {
  const pbf = new PbfReader(bytes);
  const header: PbfHeader = { requiredFeatures: [], timestamp: undefined };
  for (let field = pbf.nextField(); field; field = pbf.nextField()) {
    if (field === 4) checkLength(header.requiredFeatures.push(pbf.readString()));
    else if (field === 32) header.timestamp = new Date(pbf.readVarint(true) * 1000);
  }
  if (Number.isNaN(header.timestamp?.getTime())) throw new RangeError('its date is impossible');
  return header;
}

/** The end of the length-delimited value that starts here. A damaged length must not send a loop off the block. */
function valueEnd(pbf: PbfReader): number {
  const end = pbf.readPackedEnd();
  if (end > pbf.length) throw new RangeError('a field runs past the end of its block');
  return end;
}

function readNumbers(pbf: PbfReader, into: number[]): void {
  for (const end = valueEnd(pbf); pbf.pos < end; ) checkLength(into.push(pbf.readVarint()));
}

function readDeltas(pbf: PbfReader, into: number[]): void {
  let value = into.at(-1) ?? 0;
  for (const end = valueEnd(pbf); pbf.pos < end; ) {
    value += pbf.readSVarint();
    checkLength(into.push(value));
  }
}

function stringAt({ strings }: Block, index: number | undefined): string {
  const text = strings[index ?? -1];
  if (text === undefined) throw new RangeError('a tag is missing from the string table');
  return text;
}

function tagsOf(block: Block, keys: number[], values: number[]): Tags {
  const tags: Tags = {};
  for (let i = 0; i < keys.length; i++) tags[stringAt(block, keys[i])] = stringAt(block, values[i]);
  return tags;
}

function visitNodes(pbf: PbfReader, block: Block, dense: boolean, visit: NonNullable<OsmVisitor['node']>): void {
  const ids: number[] = [];
  const lats: number[] = [];
  const lngs: number[] = [];
  const keys: number[] = [];
  const values: number[] = [];
  const pairs: number[] = [];
  const end = valueEnd(pbf);
  for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
    if (field === 1) readDeltas(pbf, ids);
    else if (field === 8) readDeltas(pbf, lats);
    else if (field === 9) readDeltas(pbf, lngs);
    else if (field === 10) readNumbers(pbf, pairs);
    else if (field === 2 && !dense) readNumbers(pbf, keys);
    else if (field === 3 && !dense) readNumbers(pbf, values);
  }
  if (lats.length !== ids.length || lngs.length !== ids.length) throw new RangeError('a node has no position');
  for (let i = 0, pair = 0; i < ids.length; i++, pair++) {
    let tags = keys.length > 0 ? tagsOf(block, keys, values) : undefined;
    for (; pairs[pair]; pair += 2) {
      tags ??= {};
      tags[stringAt(block, pairs[pair])] = stringAt(block, pairs[pair + 1]);
    }
    const lng = (block.lngOffset + block.granularity * (lngs[i] ?? 0)) / 1e9;
    visit(ids[i] ?? 0, lng, (block.latOffset + block.granularity * (lats[i] ?? 0)) / 1e9, tags);
  }
}

/** Ways and relations share their first fields. */
function readElement(pbf: PbfReader, block: Block, readOther: (field: number) => void): { id: number; tags: Tags } {
  let id = 0;
  const keys: number[] = [];
  const values: number[] = [];
  const end = valueEnd(pbf);
  for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
    if (field === 1) id = pbf.readVarint(true);
    else if (field === 2) readNumbers(pbf, keys);
    else if (field === 3) readNumbers(pbf, values);
    else readOther(field);
  }
  return { id, tags: tagsOf(block, keys, values) };
}

function readWay(pbf: PbfReader, block: Block): OsmWay {
  const refs: number[] = [];
  const { id, tags } = readElement(pbf, block, (field) => field === 8 && readDeltas(pbf, refs));
  return { id, tags, refs };
}

function readRelation(pbf: PbfReader, block: Block): OsmRelation {
  const roles: number[] = [];
  const refs: number[] = [];
  const types: number[] = [];
  const { id, tags } = readElement(pbf, block, (field) => {
    if (field === 8) readNumbers(pbf, roles);
    else if (field === 9) readDeltas(pbf, refs);
    else if (field === 10) readNumbers(pbf, types);
  });
  const members = refs.map((ref, i) => ({
    type: MEMBER_TYPES[types[i] ?? 0] ?? 'node',
    ref,
    role: stringAt(block, roles[i]),
  }));
  return { id, tags, members };
}

function readStrings(bytes: Uint8Array): string[] {
  const pbf = new PbfReader(bytes);
  const strings: string[] = [];
  for (let field = pbf.nextField(); field; field = pbf.nextField()) {
    // Postgres cannot store a NUL.
    if (field === 1) checkLength(strings.push(pbf.readString().replaceAll('\0', '')));
  }
  return strings;
}

/** Visits a block's elements, and tells which kinds it holds. */
export function decodeBlock(bytes: Uint8Array, visitor: OsmVisitor): Set<ElementType> {
  const outer = new PbfReader(bytes);
  const block: Block = { strings: [], granularity: 100, latOffset: 0, lngOffset: 0 };
  const groups: Uint8Array[] = [];
  let table: Uint8Array = new Uint8Array();
  for (let field = outer.nextField(); field; field = outer.nextField()) {
    if (field === 1) table = outer.readBytes();
    else if (field === 2) checkLength(groups.push(outer.readBytes()));
    else if (field === 17) block.granularity = outer.readVarint();
    else if (field === 19) block.latOffset = outer.readVarint(true);
    else if (field === 20) block.lngOffset = outer.readVarint(true);
  }
  const kinds = new Set<ElementType>();
  for (const group of groups) {
    const pbf = new PbfReader(group);
    for (let field = pbf.nextField(); field; field = pbf.nextField()) {
      const kind = MEMBER_TYPES[Math.max(0, field - 2)];
      if (kind) kinds.add(kind);
      // A group holds one kind.
      if (!kind || !visitor[kind]) break;
      if (block.strings.length === 0) block.strings = readStrings(table);
      if (kind === 'way') visitor.way?.(readWay(pbf, block));
      else if (kind === 'relation') visitor.relation?.(readRelation(pbf, block));
      else if (visitor.node) visitNodes(pbf, block, field === 2, visitor.node);
    }
  }
  return kinds;
}
