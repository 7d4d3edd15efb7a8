'use client';

import { type ReactNode, useState } from 'react';
import type { Point } from '@/lib/geo/point';
import type { GeocodeResult } from '@/lib/geocoding/result';
import { send } from './calls';
import { PlaceInput } from './place-input';
import { Select } from './select';
import { useSetup } from './setup';
import { MINUTES, MODES, parsePoint, rounded, type State } from './state';

interface Props {
  state: State;
  change: (changes: Partial<State>) => void;
  centre: Point;
}

/** Enough to find this very place again, and not its namesake in the next town. */
function fullName({ name, layer, address: { city = '', region = '' } = {} }: GeocodeResult): string {
  const within = layer === 'locality' && (!city || city === name) ? region : city;
  return name.endsWith(within) ? name : `${name}, ${within}`;
}

function RouteEnds({ state, change, centre }: Props): ReactNode {
  const { text, endpoints, language } = useSetup();
  // The URL holds only points. A place's name is shown for as long as the page is open.
  const [names, setNames] = useState<Record<string, string>>({});
  const [doubt, setDoubt] = useState<string>();
  function choose(end: 'from' | 'to', place: GeocodeResult | undefined): void {
    const point = place && rounded([place.lng, place.lat]);
    if (place) setNames((before) => ({ ...before, [String(point)]: place.name }));
    setDoubt(!place ? text.nothing : (place.confidence ?? 1) < 0.5 ? `${text.closestOnly} ${place.name}.` : undefined);
    change({ [end]: point });
  }
  async function submit(end: 'from' | 'to', query: string): Promise<void> {
    setDoubt(undefined);
    if (!query || parsePoint(query)) return change({ [end]: parsePoint(query) });
    const found = await send(
      endpoints,
      'geocode_search',
      { query, near: centre, language, limit: 1 },
      AbortSignal.timeout(10_000),
    ).catch(() => []);
    choose(end, found[0]);
  }
  return (
    <>
      {(['from', 'to'] as const).map((end) => (
        <PlaceInput
          key={end}
          label={text[end]}
          submitsOnLeaving
          centre={centre}
          value={names[String(state[end])] ?? state[end]?.join(', ') ?? ''}
          onChoose={(place) => choose(end, place)}
          onSubmit={(query) => submit(end, query)}
        />
      ))}
      {doubt && (
        <p role="alert" className="notice warning">
          {doubt}
        </p>
      )}
    </>
  );
}

/** The inputs of the chosen action. */
export function ActionFields(props: Props): ReactNode {
  const { state, change, centre } = props;
  const { text, categories } = useSetup();
  const mode = (
    <Select
      label={text.mode}
      value={state.mode}
      options={MODES.map((each) => [each, text.modes[each]])}
      onChange={(chosen) => change({ mode: chosen })}
    />
  );
  switch (state.action) {
    case 'search':
      return (
        <PlaceInput
          label={text.query}
          value={state.q}
          centre={centre}
          onSubmit={(q) =>
            change(parsePoint(q) ? { action: 'inspect', at: parsePoint(q) } : { q, focus: q ? centre : undefined })
          }
          onChoose={(place) => change({ q: fullName(place), focus: rounded([place.lng, place.lat]) })}
        />
      );
    case 'nearby':
      return (
        <Select
          label={text.category}
          value={state.category}
          options={categories.map(({ id, name }) => [id, name])}
          onChange={(category) => change({ category })}
        />
      );
    case 'route':
      return (
        <>
          <RouteEnds {...props} />
          <div className="row">
            {mode}
            <button type="button" className="button" onClick={() => change({ from: state.to, to: state.from })}>
              {text.swap}
            </button>
          </div>
        </>
      );
    case 'isochrone':
      return (
        <div className="row">
          {mode}
          <Select
            label={text.minutes}
            value={state.minutes}
            options={MINUTES.map((each) => [each, each.replaceAll(',', ' · ')])}
            onChange={(minutes) => change({ minutes })}
          />
        </div>
      );
    default:
      return null;
  }
}
