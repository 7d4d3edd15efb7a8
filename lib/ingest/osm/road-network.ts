import { append } from '@/lib/collections';
import type { OsmRelation, Tags } from './elements';
import { IdCollector, type IdIndex, NodeTable } from './node-table';
import { PbfFile } from './pbf-file';
import { PbfFileWriter } from './pbf-writer';
import { SeasonalGates } from './seasonal-gates';

/** Cuts a way's nodes into runs, keeping each segment for which `keeps` holds. */
function keptRuns(indexes: number[], keeps: (a: number, b: number) => boolean): number[][] {
  const runs: number[][] = [];
  let run: number[] | undefined;
  for (let i = 1; i < indexes.length; i++) {
    const [a = -1, b = -1] = [indexes[i - 1], indexes[i]];
    if (a < 0 || b < 0 || !keeps(a, b)) run = undefined;
    else if (run) run.push(b);
    else {
      run = [a, b];
      runs.push(run);
    }
  }
  return runs;
}

async function writeNetwork(files: PbfFile[], writer: PbfFileWriter): Promise<number> {
  const nodeIds = new IdCollector();
  const gates = new SeasonalGates();
  const relations = new Map<number, OsmRelation>();
  for (const file of files) {
    await file.visit({
      node: (id) => nodeIds.add(id),
      way: (way) => gates.offer(way),
      relation: (relation) => relations.has(relation.id) || relations.set(relation.id, relation),
    });
  }

  const nodes = new NodeTable(nodeIds.finish());
  const nodeTags = new Map<number, Tags>();
  /** For each node, the newest file that has it, counted from 1. */
  const suppliers = new Uint16Array(nodes.index.size);
  for (const [fileIndex, file] of files.entries()) {
    await file.visit({
      node(id, lng, lat, tags) {
        const index = nodes.index.indexOf(id);
        if (suppliers[index]) return;
        suppliers[index] = fileIndex + 1;
        nodes.set(index, lng, lat);
        if (tags) nodeTags.set(index, tags);
      },
    });
  }
  for (let index = 0; index < nodes.index.size; index++) {
    const point = nodes.at(index);
    if (point) writer.node(index + 1, point[0], point[1], nodeTags.get(index));
  }

  gates.write(nodes, writer);

  const cited = new Set([...relations.values()].flatMap(({ members }) => members.map(({ ref }) => ref)));
  const newWayIds = new Map<number, number[]>();
  const written: IdIndex[] = [];
  let wayCount = 0;
  for (const [fileIndex, file] of files.entries()) {
    const wayIds = new IdCollector();
    const isOwn = (index: number): boolean => suppliers[index] === fileIndex + 1;
    await file.visit({
      way({ id, tags, refs }) {
        wayIds.add(id);
        // Of a way that a newer file has too, only what lies beyond that file's edge is added.
        const isRepeat = written.some((ids) => ids.indexOf(id) >= 0);
        const indexes = refs.map((ref) => nodes.index.indexOf(ref));
        for (const run of keptRuns(indexes, (a, b) => !isRepeat || isOwn(a) || isOwn(b))) {
          writer.way(gates.gated({ id: ++wayCount, tags, refs: run.map((index) => index + 1) }));
          if (cited.has(id)) append(newWayIds, id, wayCount);
        }
      },
    });
    written.push(wayIds.finish());
  }

  let relationCount = 0;
  for (const { tags, members } of relations.values()) {
    const renumbered = members.map((member) => {
      const refs = member.type === 'node' ? [nodes.index.indexOf(member.ref) + 1] : newWayIds.get(member.ref);
      return member.type === 'relation' ? [] : (refs ?? []).filter(Boolean).map((ref) => ({ ...member, ref }));
    });
    // A turn restriction that has lost a member would mean something else.
    if (tags.type !== 'route' && renumbered.some((copies) => copies.length === 0)) continue;
    writer.relation({ id: ++relationCount, tags, members: renumbered.flat() });
  }
  return wayCount;
}

/**
 * Joins road extracts, newest first, into the one file that Valhalla wants: sorted, with nothing twice and no
 * reference to a missing node. Ids are renumbered. Returns the number of ways.
 */
export async function mergeRoads(paths: string[], target: string): Promise<number> {
  const files: PbfFile[] = [];
  const writer = new PbfFileWriter(target);
  try {
    for (const path of paths) files.push(await PbfFile.open(path));
    return await writeNetwork(files, writer);
  } finally {
    writer.close();
    await Promise.all(files.map((file) => file.close()));
  }
}
