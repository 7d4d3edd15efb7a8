/** Valhalla's HTTP paths, and the Actor method for each. */
export const ACTIONS = {
  route: 'route',
  isochrone: 'isochrone',
  sources_to_targets: 'matrix',
  optimized_route: 'optimizedRoute',
  trace_route: 'traceRoute',
  trace_attributes: 'traceAttributes',
  locate: 'locate',
  status: 'status',
} as const;

export type Action = keyof typeof ACTIONS;

export function isAction(name: string): name is Action {
  return Object.hasOwn(ACTIONS, name);
}

export interface Job {
  action: Action;
  body: string;
}

export interface Answer {
  status: number;
  /** JSON. */
  body: string;
}

export function failure(status: number, error: string, code?: number): Answer {
  return { status, body: JSON.stringify({ error_code: code, error, status_code: status }) };
}
