import { getOrCreate } from '@/lib/collections';
import { METRES_PER_DEGREE, type Point, RADIANS, roundDegrees } from '@/lib/geo/point';
import type { OsmRelation, OsmWay, Tags } from './elements';
import { PbfFileWriter } from './pbf-writer';

/** Metres east and north of a sketch's origin. */
export type Spot = [east: number, north: number];

interface SketchNode {
  id: number;
  point: Point;
  tags?: Tags;
}

/** Draws OpenStreetMap data by hand. Ways that pass through the same spot share its node. */
export class Sketch {
  private readonly nodes = new Map<string, SketchNode>();
  private readonly ways: OsmWay[] = [];
  private readonly relations: OsmRelation[] = [];

  constructor(
    private readonly origin: Point,
    /** Ids count up from here, so that two sketches need not collide. */
    private readonly firstId = 1,
  ) {}

  point([east, north]: Spot): Point {
    const [lng, lat] = this.origin;
    return [
      roundDegrees(lng + east / METRES_PER_DEGREE / Math.cos(lat * RADIANS)),
      roundDegrees(lat + north / METRES_PER_DEGREE),
    ];
  }

  node(spot: Spot, tags?: Tags): number {
    const node = getOrCreate(
      this.nodes,
      String(spot),
      (): SketchNode => ({ id: this.firstId + this.nodes.size, point: this.point(spot) }),
    );
    if (tags) node.tags = { ...node.tags, ...tags };
    return node.id;
  }

  way(spots: Spot[], tags: Tags): number {
    const id = this.firstId + this.ways.length;
    this.ways.push({ id, tags, refs: spots.map((spot) => this.node(spot)) });
    return id;
  }

  rectangle([west, south]: Spot, [east, north]: Spot, tags: Tags): number {
    const corner: Spot = [west, south];
    return this.way([corner, [east, south], [east, north], [west, north], corner], tags);
  }

  relation(members: OsmRelation['members'], tags: Tags): void {
    this.relations.push({ id: this.firstId + this.relations.length, tags, members });
  }

  save(path: string): void {
    const writer = new PbfFileWriter(path);
    for (const { id, point, tags } of this.nodes.values()) writer.node(id, ...point, tags);
    for (const way of this.ways) writer.way(way);
    for (const relation of this.relations) writer.relation(relation);
    writer.close();
  }
}
