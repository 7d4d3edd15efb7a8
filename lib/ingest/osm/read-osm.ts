import { getOrCreate } from '@/lib/collections';
import { nestRings } from '@/lib/geo/nest-rings';
import type { Point } from '@/lib/geo/point';
import { OsmMap } from '@/lib/ingest/map/osm-map';
import { type Progress, percent } from '@/lib/ingest/progress';
import type { DataRecord } from '@/lib/ingest/records';
import type { OsmRelation, OsmVisitor, OsmWay, Tags } from './elements';
import { IdCollector, type IdIndex, NodeTable, unbrokenRuns, WayTable } from './node-table';
import type { PbfFile } from './pbf-file';
import { joinRings } from './rings';
import { RoadExtract } from './road-extract';
import { addressOf, isRoutable, isSeasonal, streetNamesOf } from './tags';
import { featureRecords, isFeature, type RangeEnd, rangeRecords, type Shape } from './to-records';

/** The numbered nodes of address ranges. There are millions, so each is kept as two integers. */
class RangeEnds {
  private readonly values: Int32Array;
  private readonly streets: Omit<RangeEnd, 'number'>[] = [];
  private readonly streetIndexes = new Map<string, number>();

  constructor(private readonly index: IdIndex) {
    this.values = new Int32Array(index.size * 2).fill(-1);
  }

  offer(id: number, tags: Tags): void {
    const at = this.index.indexOf(id);
    const address = at < 0 ? undefined : addressOf(tags);
    if (!address || !/^\d{1,6}$/.test(address.housenumber)) return;
    const [street, city] = [address.street, tags['addr:city'] ?? null];
    this.values[at * 2] = Number(address.housenumber);
    this.values[at * 2 + 1] = getOrCreate(
      this.streetIndexes,
      `${street}\n${city}`,
      () => this.streets.push({ street, city }) - 1,
    );
  }

  get(id: number): RangeEnd | undefined {
    const at = this.index.indexOf(id);
    const street = this.streets[this.values[at * 2 + 1] ?? -1];
    return street && { ...street, number: this.values[at * 2] ?? 0 };
  }
}

/** An extract's edge may clip a corner off a ring. With more than that missing, its shape is anyone's guess. */
const LEAST_OF_A_RING = 0.9;

function shapeOf(nodes: NodeTable, ways: (number[] | undefined)[]): Shape {
  const present = ways.filter((refs) => refs !== undefined);
  const known = (refs: number[]): Point[] => nodes.positionsOf(refs).filter((point) => point !== undefined);
  const joined = present.length === ways.length ? joinRings(present) : undefined;
  // The node that a ring starts and ends on may be one of those left out.
  const rings = joined
    ?.map(known)
    .map((ring) => (String(ring[0]) === String(ring.at(-1)) ? ring : [...ring, ...ring.slice(0, 1)]));
  const isWhole = rings?.every((ring, i) => ring.length >= (joined?.[i]?.length ?? 0) * LEAST_OF_A_RING);
  return rings && isWhole
    ? { points: rings.flat(), polygons: nestRings(rings) }
    : { points: present.flatMap(known), polygons: [] };
}

function isArea({ tags }: OsmRelation): boolean {
  return /^(?:multipolygon|boundary)$/.test(tags.type ?? '') && (OsmMap.drawsArea(tags) || isFeature(tags));
}

function outlineOf({ members }: OsmRelation): number[] {
  const outline = members.filter(({ type, role }) => type === 'way' && ['outer', 'inner', ''].includes(role));
  return [...new Set(outline.map(({ ref }) => ref))];
}

/**
 * Reads an extract into records, and its roads into `roads`. It goes from relations to ways to nodes to learn
 * which positions are needed, then back through the ways, so that memory holds those positions and little else.
 */
export async function* readOsm(
  file: PbfFile,
  source: string,
  roads: RoadExtract,
  map: OsmMap,
  progress: Progress,
): AsyncGenerator<DataRecord[], { looksCutOff: boolean }> {
  const seen = { bareNodes: 0, references: 0, relations: 0 };
  let records: DataRecord[] = [];
  async function* pass(title: string, visitor: OsmVisitor): AsyncGenerator<DataRecord[]> {
    for await (const done of file.pass(visitor)) {
      progress.detail(`${title} ${percent(done)}`);
      yield records;
      records = [];
      await map.drain();
    }
  }

  const roadRelations: OsmRelation[] = [];
  const memberIds = new IdCollector();
  yield* pass('relations', {
    relation(relation) {
      seen.relations++;
      if (RoadExtract.needs(relation)) roadRelations.push(relation);
      if (isArea(relation)) memberIds.addAll(outlineOf(relation));
    },
  });

  const memberWays = new WayTable(memberIds.finish());
  const isWanted = ({ tags }: OsmWay): boolean =>
    isRoutable(tags) || 'addr:interpolation' in tags || OsmMap.drawsWay(tags) || isFeature(tags);
  const [wanted, rangeNodes] = [new IdCollector(), new IdCollector()];
  yield* pass('outlines', {
    way(way) {
      seen.references += way.refs.length;
      roads.announce(way);
      if (memberWays.offer(way.id, way.refs) || isWanted(way)) wanted.addAll(way.refs);
      if (way.tags['addr:interpolation']) rangeNodes.addAll(way.refs);
    },
  });

  const nodes = new NodeTable(wanted.finish());
  const rangeEnds = new RangeEnds(rangeNodes.finish());
  yield* pass('nodes', {
    node(id, lng, lat, tags) {
      const index = nodes.index.indexOf(id);
      if (!tags) seen.bareNodes++;
      if (index >= 0) {
        nodes.set(index, lng, lat);
        roads.offerNode(id, lng, lat, tags);
      }
      if (tags) map.node(id, [lng, lat], tags);
      if (!tags || !isFeature(tags)) return;
      rangeEnds.offer(id, tags);
      records.push(...featureRecords(source, `node/${id}`, tags, { points: [[lng, lat]], polygons: [] }));
    },
  });

  yield* pass('ways', {
    way(way) {
      if (!isWanted(way)) return;
      const { tags, refs } = way;
      const sourceId = `way/${way.id}`;
      const points = nodes.positionsOf(refs);
      const lines = unbrokenRuns(points);
      roads.offerWay(way, lines);
      map.way(way, points);
      const street = streetNamesOf(tags);
      if (isSeasonal(tags))
        for (const line of lines) records.push({ kind: 'seasonal', name: street?.name ?? null, line });
      if (street) for (const line of lines) records.push({ kind: 'street', sourceId, ...street, line });
      else if (tags['addr:interpolation']) {
        const ends = refs.map((ref) => rangeEnds.get(ref));
        records.push(...rangeRecords(sourceId, tags, points, ends));
      } else if (isFeature(tags)) records.push(...featureRecords(source, sourceId, tags, shapeOf(nodes, [refs])));
    },
  });

  for (const relation of roadRelations) roads.addRelation(relation);
  yield* pass('areas', {
    relation(relation) {
      if (!isArea(relation)) return;
      const ways = outlineOf(relation).map((ref) => memberWays.get(ref));
      const shape = shapeOf(nodes, ways);
      records.push(...featureRecords(source, `relation/${relation.id}`, relation.tags, shape));
      map.relation(relation, shape.polygons, () => ways.flatMap((refs) => unbrokenRuns(nodes.positionsOf(refs ?? []))));
    },
  });
  await map.finish();
  // The format has no end mark. But a node with no tags exists only for a way, and ways come last but for relations.
  return { looksCutOff: seen.relations === 0 && seen.bareNodes > seen.references };
}
