import { createReadStream, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { OSMTransform } from 'osm-pbf-parser-node';
import { PbfReader, PbfWriter } from 'pbf';
import { expect, test } from 'vitest';
import { OperatorError } from '@/lib/errors';
import { IdCollector } from '@/lib/ingest/osm/node-table';
import { PbfFile } from '@/lib/ingest/osm/pbf-file';
import { PbfFileWriter } from '@/lib/ingest/osm/pbf-writer';
import { joinRings } from '@/lib/ingest/osm/rings';
import { sampleTown } from '@/lib/ingest/sample-town';
import { damaged, seeded } from '../support/hostile';
import { hasSharedData, SHARED_DATA, temporaryFolder } from '../support/machine';

const path = join(temporaryFolder(), 'test.osm.pbf');
const SEEDED = { seed: 2027, numRuns: 100 };

async function readAll(from) {
  const all = { nodes: [], ways: [], relations: [] };
  const file = await PbfFile.open(from);
  const visitor = {
    node: (id, lng, lat, tags = {}) => all.nodes.push({ id, x: Math.round(lng * 1e7), y: Math.round(lat * 1e7), tags }),
    way: (way) => all.ways.push(way),
    relation: (relation) => all.relations.push(relation),
  };
  await file.visit(visitor).finally(() => file.close());
  return all;
}

async function readWithOracle(from) {
  const all = { nodes: [], ways: [], relations: [] };
  for await (const batch of createReadStream(from).pipe(new OSMTransform({ withTags: true, withInfo: false }))) {
    for (const { type, id, lon, lat, tags = {}, refs, members } of batch) {
      if (type === 'node') all.nodes.push({ id, x: Math.round(lon * 1e7), y: Math.round(lat * 1e7), tags });
      if (type === 'way') all.ways.push({ id, tags, refs });
      if (type === 'relation') all.relations.push({ id, tags, members });
    }
  }
  return all;
}

test('whatever is written is read back, with ids beyond 32 bits and below zero', async () => {
  const id = fc.integer({ min: -(2 ** 40), max: 2 ** 40 });
  const text = fc.string({ unit: 'grapheme', maxLength: 8 }).filter((value) => !value.includes('\0'));
  const tags = fc.dictionary(
    text.filter((key) => key && key !== '__proto__'),
    text,
    { maxKeys: 3, noNullPrototype: true },
  );
  const member = fc.record({ type: fc.constantFrom('node', 'way', 'relation'), ref: id, role: text });
  const data = fc.record({
    nodes: fc.array(
      fc.record({ id, x: fc.integer({ min: -18e8, max: 18e8 }), y: fc.integer({ min: -9e8, max: 9e8 }), tags }),
    ),
    ways: fc.array(fc.record({ id, tags, refs: fc.array(id) })),
    relations: fc.array(fc.record({ id, tags, members: fc.array(member) })),
  });
  const roundTrips = fc.asyncProperty(data, async (written) => {
    const writer = new PbfFileWriter(path);
    for (const node of written.nodes) writer.node(node.id, node.x / 1e7, node.y / 1e7, node.tags);
    for (const way of written.ways) writer.way(way);
    for (const relation of written.relations) writer.relation(relation);
    writer.close();
    expect(await readAll(path)).toEqual(written);
  });
  await fc.assert(roundTrips, SEEDED);
});

test('an independent reader agrees on a file that we wrote', async () => {
  sampleTown().save(path);
  const ours = await readAll(path);
  expect(ours.ways.length).toBeGreaterThan(40);
  expect(ours).toEqual(await readWithOracle(path));
});

test.skipIf(!hasSharedData)('an independent reader agrees on a real extract', async () => {
  const real = join(SHARED_DATA, 'osm/toronto.osm.pbf');
  expect(await readAll(real)).toEqual(await readWithOracle(real));
});

test('a changed byte is either harmless or reported, never a crash or wrong data', async () => {
  sampleTown().save(path);
  const [bytes, original] = [readFileSync(path), await readAll(path)];
  const isNoticed = fc.asyncProperty(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), async (at, flip) => {
    writeFileSync(path, bytes.with(at, bytes[at] ^ flip));
    const outcome = await readAll(path).catch((error) => error);
    if (!(outcome instanceof OperatorError)) expect(outcome).toEqual(original);
    else expect(outcome.message).toContain('test.osm.pbf');
  });
  await fc.assert(isNoticed, { ...SEEDED, numRuns: 300 });
});

/** A file's blocks, each as its type and its unpacked bytes. */
function blocksOf(bytes) {
  if (bytes.length === 0) return [];
  const fieldsOf = (message) =>
    new PbfReader(message).readFields((field, found, pbf) => {
      found[field] = pbf.type === 0 ? pbf.readVarint() : Buffer.from(pbf.readBytes());
    }, {});
  const start = 4 + bytes.readUInt32BE();
  const { 1: type, 3: size } = fieldsOf(bytes.subarray(4, start));
  const blob = fieldsOf(bytes.subarray(start, start + size));
  return [[String(type), blob[1] ?? inflateSync(blob[3])], ...blocksOf(bytes.subarray(start + size))];
}

function bytesField(field, bytes) {
  const pbf = new PbfWriter();
  pbf.writeBytesField(field, bytes);
  return pbf.finish();
}

function writeBlocks(blocks) {
  const frames = blocks.flatMap(([type, bytes]) => {
    const [blob, header] = [bytesField(3, deflateSync(bytes, { level: 1 })), new PbfWriter()];
    header.writeStringField(1, type);
    header.writeVarintField(3, blob.length);
    return [Buffer.from([0, 0, 0, header.pos]), header.finish(), blob];
  });
  writeFileSync(path, Buffer.concat(frames));
}

test('damage that the checksum does not show is read or reported, never a crash or a hang', async () => {
  sampleTown().save(path);
  const [blocks, original] = [blocksOf(readFileSync(path)), await readAll(path)];
  writeBlocks(blocks);
  expect(await readAll(path)).toEqual(original);
  const changes = blocks.map(([type, bytes], at) => damaged(bytes).map((bad) => blocks.with(at, [type, bad])));
  const isHandled = fc.asyncProperty(fc.oneof(...changes), async (changed) => {
    writeBlocks(changed);
    const outcome = await readAll(path).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(OperatorError);
    else expect(outcome.nodes.every(({ id, x, y }) => Number.isFinite(id + x + y))).toBe(true);
  });
  await fc.assert(isHandled, seeded(200));
});

test.each([
  [/larger than 33554432 bytes/, () => Buffer.alloc(2 ** 25 + 1)],
  [/a list is impossibly long/, () => bytesField(2, bytesField(3, bytesField(8, Buffer.alloc(3e6))))],
])('a small block that would fill memory is refused with %s', async (cause, block) => {
  sampleTown().save(path);
  writeBlocks([blocksOf(readFileSync(path))[0], ['OSMData', block()]]);
  await expect(readAll(path)).rejects.toThrow(cause);
});

test('the id index agrees with a sorted array, in any order of asking', () => {
  const ids = fc.array(
    fc.integer({ min: -20, max: 20 }).map((n) => n * 2 ** 34),
    { maxLength: 60 },
  );
  const agrees = fc.property(ids, ids, (held, asked) => {
    const collector = new IdCollector();
    collector.addAll(held);
    const index = collector.finish();
    const sorted = [...new Set(held)].sort((a, b) => a - b);
    expect(asked.map((id) => index.indexOf(id))).toEqual(asked.map((id) => sorted.indexOf(id)));
  });
  fc.assert(agrees, SEEDED);
});

test('ways join into rings whichever way they run, and an open outline gives none', () => {
  expect(
    joinRings([
      [1, 2],
      [3, 2],
      [7, 8, 9, 7],
      [3, 1],
    ]),
  ).toEqual([
    [1, 2, 3, 1],
    [7, 8, 9, 7],
  ]);
  expect(
    joinRings([
      [1, 2],
      [2, 3],
    ]),
  ).toBeUndefined();
});
