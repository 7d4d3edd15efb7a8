'use client';

import { useSearchParams } from 'next/navigation';
import { type ReactNode, useEffect, useState } from 'react';
import { PLAYGROUND_TEXT } from '@/content/interface/playground';
import type { Point } from '@/lib/geo/point';
import { ActionFields } from './action-fields';
import { callsOf } from './calls';
import { MapOptions } from './map-options';
import { MapView, type Target } from './map-view';
import { Requests } from './requests';
import { Results } from './results';
import { type Setup, SetupContext } from './setup';
import { ACTIONS, afterClick, parseState, parseView, rounded, type State, toQuery } from './state';
import { useAnswers } from './use-answers';

export function Playground({ setup }: { setup: Setup }): ReactNode {
  const text = PLAYGROUND_TEXT[setup.language];
  const query = useSearchParams();
  const [state, setState] = useState(() => parseState(query, setup));
  const [view, setView] = useState(() => parseView(query));
  const [target, setTarget] = useState<Target>();
  const calls = callsOf(state, setup, setup.language);
  const answers = useAnswers(setup.endpoints, calls);
  const change = (changes: Partial<State>): void => setState((before) => ({ ...before, ...changes }));
  const pick = (point: Point): void => setState((before) => ({ ...before, ...afterClick(before, rounded(point)) }));
  const [lng, lat] = view ?? setup.firstView;

  const search = toQuery(state, view, setup);
  useEffect(() => {
    const question = (asked: State): string => JSON.stringify(callsOf(asked, setup, setup.language));
    const [before, after] = [location.search, search].map((each) =>
      question(parseState(new URLSearchParams(each), setup)),
    );
    // Each new question is a step that Back undoes. Moving the map is not.
    history[before !== after && before !== '[]' ? 'pushState' : 'replaceState'](
      null,
      '',
      location.pathname + (search && `?${search}`),
    );
  }, [search, setup]);
  useEffect(() => {
    const restore = (): void => setState(parseState(new URLSearchParams(location.search), setup));
    addEventListener('popstate', restore);
    return () => removeEventListener('popstate', restore);
  }, [setup]);

  return (
    <SetupContext value={setup}>
      <div className="panel">
        <noscript>
          <p className="notice warning">{text.needsScripts}</p>
        </noscript>
        <fieldset className="segments">
          <legend className="visually-hidden">{text.action}</legend>
          {ACTIONS.map((action) => (
            <label key={action}>
              <input type="radio" name="action" checked={state.action === action} onChange={() => change({ action })} />
              {text.actions[action]}
            </label>
          ))}
        </fieldset>
        <ActionFields state={state} change={change} centre={rounded([lng, lat], 2)} />
        {calls.length === 0 && <p className="quiet">{text.hints[state.action]}</p>}
        {state.action !== 'search' && (
          <p className="shortcuts">
            <button type="button" className="button small" onClick={() => pick([lng, lat])}>
              {text.useCentre}
            </button>
            {state.action === 'route' && (
              <button
                type="button"
                className="button small"
                onClick={() => change({ from: setup.trip[0], to: setup.trip[1] })}
              >
                {text.example}
              </button>
            )}
          </p>
        )}
        <Results answers={answers} show={(point) => setTarget({ point })} />
        {calls.length > 0 && <Requests calls={calls} />}
        <MapOptions state={state} change={change} show={(box) => setTarget({ box })} />
        <p className="quiet footnote">{text.access[setup.access]}</p>
      </div>
      <MapView
        state={state}
        answers={answers}
        view={view}
        target={target}
        onMove={setView}
        onPick={pick}
        change={change}
      />
    </SetupContext>
  );
}
