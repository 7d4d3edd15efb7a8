// How OpenStreetMap's tags are drawn, in the layers and kinds of the Protomaps basemap schema.
import { setOf } from '@/lib/address/vocabulary/table';
import type { Tags } from '@/lib/ingest/osm/elements';
import { isSidePath, namesOf } from '@/lib/ingest/osm/tags';
import type { Properties } from '@/lib/maps/cells';
import type { Drawing } from '@/lib/maps/cutter';
import { MAX_ZOOM } from '@/lib/maps/grid';
import { nameProperties } from '@/lib/maps/names';
import { POI_KINDS } from '@/lib/maps/poi-kinds';

/** Each line is a kind, then its values of `highway`, each with the zoom that it appears at. */
const ROAD_TABLE = `
highway: motorway 5, motorway_link 11
major_road: trunk 6, primary 8, secondary 9, tertiary 11, trunk_link 12, primary_link 12, secondary_link 13, tertiary_link 13
minor_road: unclassified 11, residential 12, living_street 12, road 12, busway 13, service 14
path: track 13, pedestrian 13, cycleway 13, path 13, footway 14, steps 14, bridleway 14
`;

const ROADS = new Map<string | undefined, { kind: string; minZoom: number }>(
  ROAD_TABLE.trim()
    .split('\n')
    .flatMap((line) => {
      const [kind = '', values = ''] = line.split(': ');
      return values
        .split(', ')
        .map((entry) => [entry.replace(/ .*/, ''), { kind, minZoom: Number(entry.replace(/.* /, '')) }] as const);
    }),
);
const RAILWAYS = setOf('rail light_rail subway tram narrow_gauge monorail funicular');
const WATERWAY_ZOOMS = new Map<string | undefined, number>([
  ['river', 9],
  ['canal', 11],
  ['stream', 13],
]);

/** In the order that they are drawn. A tag's value is its kind. */
const LANDUSES = `
  boundary=national_park boundary=protected_area leisure=nature_reserve landuse=military landuse=industrial aeroway=aerodrome
  amenity=university amenity=college amenity=school amenity=hospital leisure=park landuse=recreation_ground landuse=cemetery
  leisure=golf_course tourism=zoo landuse=forest natural=wood natural=scrub natural=grassland landuse=meadow landuse=grass
  landuse=village_green landuse=allotments leisure=garden leisure=pitch leisure=playground natural=glacier natural=sand natural=beach
  aeroway=runway aeroway=taxiway highway=pedestrian waterway=dam man_made=pier
`
  .trim()
  .split(/\s+/)
  .map((tag) => tag.split('='));
/** Protomaps' styles draw these under another name. */
const LANDUSE_KINDS: Record<string, string> = { recreation_ground: 'park', meadow: 'grass', garden: 'park' };
const POI_KEYS = [
  'amenity',
  'shop',
  'tourism',
  'leisure',
  'railway',
  'aeroway',
  'natural',
  'boundary',
  'landuse',
  'highway',
];

const isSet = (value: string | undefined): boolean => value !== undefined && value !== 'no';

function named(tags: Tags): Properties | undefined {
  const names = namesOf(tags);
  return names && nameProperties(names);
}

function road(tags: Tags, kind: string, detail: string | undefined, minZoom: number): Drawing {
  const isThrough = kind === 'highway' || kind === 'major_road';
  const isLink = detail?.endsWith('_link') || undefined;
  const shield = isThrough && !isLink ? /\b\d{1,4}[A-Z]?\b/.exec(tags.ref ?? '')?.[0] : undefined;
  const isOneWay = tags.oneway === 'yes' || tags.junction === 'roundabout';
  return {
    layer: 'roads',
    minZoom,
    properties: { kind, kind_detail: detail, min_zoom: minZoom, is_link: isLink, shield_text: shield },
    details: {
      minZoom: isThrough || kind === 'rail' ? 11 : MAX_ZOOM,
      properties: {
        is_bridge: isSet(tags.bridge) || undefined,
        is_tunnel: tags.tunnel === 'yes' || undefined,
        oneway: isOneWay ? 'yes' : undefined,
        ...named(tags),
      },
    },
  };
}

export function lineDrawing(tags: Tags): Drawing | undefined {
  const { highway, railway, aeroway, waterway } = tags;
  if (tags.area === 'yes') return undefined;
  const way = ROADS.get(highway);
  // A sidewalk would only thicken its street, and a corridor is under a roof.
  if (way) return isSidePath(tags) || isSet(tags.indoor) ? undefined : road(tags, way.kind, highway, way.minZoom);
  if (railway && RAILWAYS.has(railway))
    return isSet(tags.tunnel) ? undefined : road(tags, 'rail', railway, tags.service ? 14 : 10);
  if (tags.route === 'ferry') return road(tags, 'ferry', undefined, 9);
  if (aeroway === 'runway' || aeroway === 'taxiway')
    return road(tags, 'aeroway', aeroway, aeroway === 'runway' ? 10 : 13);
  if (tags.man_made === 'pier') return road(tags, 'path', 'pier', 13);
  if (tags.boundary === 'administrative' && tags.admin_level === '4' && !isSet(tags.maritime))
    return { layer: 'boundaries', minZoom: 9, properties: { kind: 'region', kind_detail: 4 } };
  const minZoom = isSet(tags.tunnel) ? undefined : WATERWAY_ZOOMS.get(waterway);
  if (minZoom === undefined) return undefined;
  const properties = { kind: waterway === 'stream' ? 'stream' : 'river', kind_detail: waterway };
  return { layer: 'water', minZoom, properties, details: { minZoom: 13, properties: { ...named(tags) } } };
}

const BUILDING: Drawing = { layer: 'buildings', minZoom: MAX_ZOOM, properties: { kind: 'building' } };
const WATER: Drawing = { layer: 'water', minZoom: 5, smallest: 2, properties: { kind: 'water' } };

/** For a closed way or a multipolygon. */
export function areaDrawing(tags: Tags): Drawing | undefined {
  if (isSet(tags.building)) return tags.location === 'underground' ? undefined : BUILDING;
  if (
    tags.natural === 'water' ||
    tags.waterway === 'riverbank' ||
    tags.waterway === 'dock' ||
    tags.landuse === 'reservoir'
  )
    return WATER;
  const rank = LANDUSES.findLastIndex(([key = '', value]) => tags[key] === value);
  const [key, value = ''] = LANDUSES[rank] ?? [];
  // A loop of path or of taxiway is a line, unless it says otherwise.
  if (!key || (/^(?:pedestrian|runway|taxiway)$/.test(value) && tags.area !== 'yes' && !tags.type)) return undefined;
  return {
    layer: 'landuse',
    minZoom: 6,
    smallest: 4,
    properties: { kind: LANDUSE_KINDS[value] ?? value, sort_rank: rank },
  };
}

function poiKind(tags: Tags): string | undefined {
  for (const key of POI_KEYS) if (POI_KINDS.has(tags[key] ?? '')) return tags[key];
  return undefined;
}

export function hasLabel(tags: Tags): boolean {
  return (
    tags['addr:housenumber'] !== undefined ||
    (tags.name !== undefined &&
      (poiKind(tags) !== undefined ||
        /^(?:bay|strait)$/.test(tags.natural ?? '') ||
        /^(?:island|islet)$/.test(tags.place ?? '')))
  );
}

/** The labels of a point or an area. `fitsAt` is the zoom at which the area is as wide as a name. */
export function labelDrawings(tags: Tags, fitsAt = Infinity): Drawing[] {
  const drawings: Drawing[] = [];
  const number = tags['addr:housenumber'];
  if (number)
    drawings.push({ layer: 'buildings', minZoom: MAX_ZOOM, properties: { kind: 'address', addr_housenumber: number } });
  if (!tags.name) return drawings;
  const label = (layer: string, kind: string | undefined, zoom: number): number =>
    drawings.push({ layer, minZoom: Math.min(MAX_ZOOM, zoom), properties: { kind, min_zoom: zoom, ...named(tags) } });
  const kind = poiKind(tags);
  const poi = POI_KINDS.get(kind ?? '');
  const bySize = Math.max(7, Math.min(fitsAt, MAX_ZOOM));
  if (poi) label('pois', kind, Math.min(poi.minZoom, Math.max(poi.group === 'nature' ? 8 : 13, fitsAt)));
  else if (tags.natural === 'bay' || tags.natural === 'strait') label('water', tags.natural, Math.min(bySize, 12));
  else if (tags.natural === 'water' && tags.water !== 'river') label('water', 'lake', bySize);
  else if (tags.place === 'island' || tags.place === 'islet') label('earth', 'island', bySize);
  return drawings;
}
