import type { Country } from '@/lib/geo/country';
import type { Point } from '@/lib/geo/point';
import type { OsmRelation, OsmWay, Tags } from './elements';
import { IdCollector, type IdIndex } from './node-table';
import { PbfFileWriter } from './pbf-writer';
import { isFerry, isRoutable } from './tags';

const BOOKKEEPING = /^(?:source|note|fixme|created_by|attribution|addr:|geobase:|statscan:|canvec:|tiger:|wiki)/i;

function routingTags(tags: Tags): Tags {
  const kept: Tags = {};
  for (const key in tags) if (!BOOKKEEPING.test(key)) kept[key] = tags[key];
  // On a ferry, Valhalla applies what is said of cars to cars alone.
  if (isFerry(tags) && tags.motorcar) kept.hgv ??= tags.motorcar;
  // Nothing lies beyond a real border post, and the graph puts the tag to another use.
  if (tags.barrier === 'border_control') kept.barrier = undefined;
  return kept;
}

/**
 * Copies the roads of an extract to a file of their own, from which the graph can be rebuilt. Nodes outside Canada
 * are left out, which cuts the roads there. Ways keep all their references, since a neighbouring extract may have
 * the nodes that this one lacks.
 */
export class RoadExtract {
  /** Whether any road is in Canada. */
  hasRoads = false;
  private readonly writer: PbfFileWriter;
  private readonly wanted = { road: new IdCollector(), ferry: new IdCollector() };
  private nodes: { road: IdIndex; ferry: IdIndex } | undefined;

  constructor(
    path: string,
    private readonly country: Country,
  ) {
    this.writer = new PbfFileWriter(path);
  }

  /** Every way must be announced before the first node is offered. */
  announce({ tags, refs }: OsmWay): void {
    if (isRoutable(tags)) this.wanted[isFerry(tags) ? 'ferry' : 'road'].addAll(refs);
  }

  offerNode(id: number, lng: number, lat: number, tags: Tags | undefined): void {
    this.nodes ??= { road: this.wanted.road.finish(), ferry: this.wanted.ferry.finish() };
    const onRoad = this.nodes.road.indexOf(id) >= 0 && this.country.contains([lng, lat]);
    // Domestic ferries cross American waters and the open sea.
    if (onRoad || this.nodes.ferry.indexOf(id) >= 0) this.writer.node(id, lng, lat, tags && routingTags(tags));
  }

  offerWay(way: OsmWay, lines: Point[][]): void {
    if (!isRoutable(way.tags)) return;
    this.writer.way({ ...way, tags: routingTags(way.tags) });
    this.hasRoads ||= lines.some((line) => line.filter((point) => this.country.contains(point)).length > 1);
  }

  static needs({ tags }: OsmRelation): boolean {
    return (
      tags.type?.startsWith('restriction') || (tags.type === 'route' && /^(?:road|bicycle)$/.test(tags.route ?? ''))
    );
  }

  addRelation(relation: OsmRelation): void {
    this.writer.relation({ ...relation, tags: routingTags(relation.tags) });
  }

  close(): void {
    this.writer.close();
  }
}
