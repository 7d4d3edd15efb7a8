import { between } from '@/lib/geo/point';
import type { OsmWay, Tags } from './elements';
import type { NodeTable } from './node-table';
import type { PbfFileWriter } from './pbf-writer';
import { isSeasonal } from './tags';

/**
 * Keeps routes off winter roads wherever anything else connects. Valhalla reads no seasonal tag, but for each mode
 * it can put a heavy penalty, with no added time, on a border post. So one is placed just inside each end.
 */
export class SeasonalGates {
  private readonly ways: number[][] = [];
  /** By the two nodes of the segment that a gate stands on. */
  private readonly gates = new Map<string, number>();

  offer({ tags, refs }: OsmWay): void {
    if (isSeasonal(tags)) this.ways.push(refs);
  }

  /** Writes the gates after the other nodes, which are numbered from 1 in the table's order. */
  write(nodes: NodeTable, writer: PbfFileWriter): void {
    for (const refs of this.ways) {
      const present = refs.map((ref) => nodes.index.indexOf(ref)).filter((index) => index >= 0);
      for (const [end = -1, next = -1] of [present, present.toReversed()]) {
        const [from, to] = [nodes.at(end), nodes.at(next)];
        if (!from || !to || this.gateOn(end + 1, next + 1)) continue;
        const id = nodes.index.size + this.gates.size + 1;
        this.gates.set(`${end + 1} ${next + 1}`, id);
        writer.node(id, ...between(from, to, 0.02), { barrier: 'border_control' });
      }
    }
  }

  /** The way as it is to be written. */
  gated(way: OsmWay): OsmWay {
    if (!isSeasonal(way.tags)) return way;
    const refs = way.refs.flatMap((ref, at) => [...(this.gateOn(way.refs[at - 1] ?? 0, ref) ?? []), ref]);
    return { id: way.id, tags: demoted(way.tags), refs };
  }

  private gateOn(a: number, b: number): [number] | undefined {
    const id = this.gates.get(`${a} ${b}`) ?? this.gates.get(`${b} ${a}`);
    return id === undefined ? undefined : [id];
  }
}

/** Valhalla builds shortcuts along main roads, and a shortcut skips the penalty. */
function demoted(tags: Tags): Tags {
  return /^(?:motorway|trunk|primary|secondary|tertiary)/.test(tags.highway ?? '')
    ? { ...tags, highway: 'unclassified' }
    : tags;
}
