// All that the playground shows follows from this, and this is kept in the URL.
import { isWgs84, type Point } from '@/lib/geo/point';
import { STYLES, type StyleName } from '@/lib/maps/palettes';

export const ACTIONS = ['search', 'inspect', 'nearby', 'route', 'isochrone'] as const;
export const MODES = ['auto', 'truck', 'bicycle', 'pedestrian'] as const;
export const MINUTES = ['1,2,3', '5,10,15', '10,20,30', '20,40,60'] as const;

export type Action = (typeof ACTIONS)[number];
export type View = [lng: number, lat: number, zoom: number];

export interface State {
  action: Action;
  q: string;
  /** What a search prefers to be near. */
  focus?: Point;
  at?: Point;
  category: string;
  from?: Point;
  to?: Point;
  mode: (typeof MODES)[number];
  minutes: (typeof MINUTES)[number];
  style: StyleName;
  overlays: string[];
}

/** What the deployment has, which a URL from elsewhere may not match. */
export interface Choices {
  categories: { id: string; name: string }[];
  layers: { id: string; name: string }[];
}

export const MOST_OVERLAYS = 8;

function parseNumbers(text: string | null): number[] {
  return /^-?[\d.]+(?:, ?-?[\d.]+)+$/.test(text ?? '') ? (text ?? '').split(',').map(Number) : [];
}

export function parsePoint(text: string | null): Point | undefined {
  const [lng, lat] = parseNumbers(text);
  return lng !== undefined && lat !== undefined && isWgs84([lng, lat]) ? [lng, lat] : undefined;
}

export function parseView(query: URLSearchParams): View | undefined {
  const [point, zoom = -1] = [parsePoint(query.get('view')), parseNumbers(query.get('view'))[2]];
  return point && zoom >= 0 && zoom <= 22 ? [...point, zoom] : undefined;
}

export function parseState(query: URLSearchParams, { categories, layers }: Choices): State {
  const oneOf = <T extends string>(name: string, choices: readonly T[], usual: T): T =>
    choices.find((choice) => choice === query.get(name)) ?? usual;
  const overlays = query.get('overlays')?.split(',') ?? [];
  return {
    action: oneOf('action', ACTIONS, 'search'),
    q: query.get('q')?.slice(0, 500) ?? '',
    focus: parsePoint(query.get('focus')),
    at: parsePoint(query.get('at')),
    category: oneOf(
      'category',
      categories.map(({ id }) => id),
      'food.cafe',
    ),
    from: parsePoint(query.get('from')),
    to: parsePoint(query.get('to')),
    mode: oneOf('mode', MODES, 'auto'),
    minutes: oneOf('minutes', MINUTES, '5,10,15'),
    style: oneOf('style', STYLES, 'base'),
    overlays: layers
      .map(({ id }) => id)
      .filter((id) => overlays.includes(id))
      .slice(0, MOST_OVERLAYS),
  };
}

/** Only what differs from a fresh start. */
export function toQuery(state: State, view: View | undefined, choices: Choices): string {
  const usual = new Map(Object.entries(parseState(new URLSearchParams(), choices)));
  const changed = Object.entries({ ...state, view }).filter(
    ([name, value]) => String(value) !== String(usual.get(name)),
  );
  return String(new URLSearchParams(changed.map(([name, value]) => [name, String(value)]))).replaceAll('%2C', ',');
}

export function rounded([lng, lat]: Point, decimals = 5): Point {
  return [Number(lng.toFixed(decimals)), Number(lat.toFixed(decimals))];
}

/** What a click on the map changes. */
export function afterClick({ action, from, to }: State, point: Point): Partial<State> {
  if (action === 'route') return !from ? { from: point } : !to ? { to: point } : { from: point, to: undefined };
  return { action: action === 'search' ? 'inspect' : action, at: point };
}
