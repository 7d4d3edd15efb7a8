export type Tags = Record<string, string | undefined>;

export interface OsmWay {
  id: number;
  tags: Tags;
  refs: number[];
}

export const MEMBER_TYPES = ['node', 'way', 'relation'] as const;

export type ElementType = (typeof MEMBER_TYPES)[number];

export interface OsmRelation {
  id: number;
  tags: Tags;
  members: { type: ElementType; ref: number; role: string }[];
}

/** Only the kinds that have a callback are decoded. Nodes come as arguments since most are just a position. */
export interface OsmVisitor {
  node?: (id: number, lng: number, lat: number, tags: Tags | undefined) => void;
  way?: (way: OsmWay) => void;
  relation?: (relation: OsmRelation) => void;
}
