import type { Language } from '@/lib/docs/pages';
import { type Arguments, type Endpoint, restCall } from '@/lib/docs/requests';
import type { GeocodeResult } from '@/lib/geocoding/result';
import type { Hit } from '@/lib/layers/hits';
import type { Isochrone } from '@/lib/routing/isochrone';
import type { Route } from '@/lib/routing/route';
import { SITE_API } from '@/lib/well-known';
import type { Choices, State } from './state';

/** Each operation's reply, by its name. */
export interface Replies {
  geocode_autocomplete: GeocodeResult[];
  geocode_search: GeocodeResult[];
  geocode_reverse: GeocodeResult[];
  geocode_nearby: GeocodeResult[];
  identify: { results: Hit[] };
  route: Route;
  isochrone: Isochrone;
}

export type Endpoints = Record<string, Endpoint>;

export interface Call {
  name: keyof Replies;
  args: Arguments;
}

export class CallFailure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** The calls that answer a state. They are none until it has what it needs. */
export function callsOf(state: State, { layers }: Choices, language: Language): Call[] {
  const { action, q, focus, at, category, from, to, mode, minutes } = state;
  if (action === 'search')
    return q ? [{ name: 'geocode_search', args: { query: q, near: focus, limit: 5, language } }] : [];
  if (action === 'route') return from && to ? [{ name: 'route', args: { from, to, mode, steps: true, language } }] : [];
  if (!at) return [];
  if (action === 'nearby') return [{ name: 'geocode_nearby', args: { categories: [category], near: at, language } }];
  if (action === 'isochrone')
    return [{ name: 'isochrone', args: { center: at, minutes: minutes.split(',').map(Number), mode } }];
  return [
    { name: 'geocode_reverse', args: { coordinate: at, limit: 3, language } },
    { name: 'identify', args: { coordinate: at, layers: layers.slice(0, 32).map(({ id }) => id) } },
  ];
}

export async function send<Name extends keyof Replies>(
  endpoints: Endpoints,
  name: Name,
  args: Arguments,
  signal: AbortSignal,
): Promise<Replies[Name]> {
  const endpoint = endpoints[name];
  if (!endpoint) throw new Error(`There is no operation ${name}`);
  const response = await fetch(SITE_API + restCall(endpoint, args).target, { signal });
  const body = await response.json();
  if (response.ok) return body;
  throw new CallFailure(body.code, body.error);
}
