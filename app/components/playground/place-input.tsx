'use client';

import { type ReactNode, useEffect, useId, useState } from 'react';
import { useListbox } from '@/app/components/use-listbox';
import type { Point } from '@/lib/geo/point';
import type { GeocodeResult } from '@/lib/geocoding/result';
import { send } from './calls';
import { PlaceLine } from './results';
import { useSetup } from './setup';

interface Props {
  label: string;
  value: string;
  /** Suggestions near this point come first. */
  centre: Point;
  onChoose: (place: GeocodeResult) => void;
  /** For Enter with no suggestion picked. */
  onSubmit: (text: string) => void;
  submitsOnLeaving?: boolean;
}

const PAUSE_MS = 80;
const NONE: GeocodeResult[] = [];

/** A text box that suggests places as one types. */
export function PlaceInput({ label, value, centre, onChoose, onSubmit, submitsOnLeaving }: Props): ReactNode {
  const { endpoints, language, text } = useSetup();
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  const [suggested, setSuggested] = useState(NONE);
  const [isOpen, setIsOpen] = useState(false);
  // A value that is set from outside, by a click on the map, replaces what was being typed.
  const typed = draft?.over === value ? draft.text : undefined;
  const options = isOpen && typed?.trim() ? suggested : NONE;
  const finish = (): void => {
    setDraft(undefined);
    setSuggested(NONE);
  };
  function submit(): void {
    if (typed !== undefined) onSubmit(typed.trim());
    finish();
  }
  const listbox = useListbox(
    options,
    (place) => {
      finish();
      onChoose(place);
    },
    -1,
  );

  const near = String(centre);
  useEffect(() => {
    if (!typed?.trim()) return;
    const asking = new AbortController();
    const ask = (): Promise<void> =>
      send(endpoints, 'geocode_autocomplete', { query: typed, near, language, limit: 6 }, asking.signal).then(
        setSuggested,
        () => void (asking.signal.aborted || setSuggested(NONE)),
      );
    const timer = setTimeout(ask, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [endpoints, typed, near, language]);

  return (
    <form
      className="field place-input"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <label htmlFor={id}>{label}</label>
      <input
        {...listbox.input}
        id={id}
        maxLength={500}
        enterKeyHint="search"
        value={typed ?? value}
        onChange={(event) => {
          setDraft({ text: event.target.value, over: value });
          setIsOpen(true);
        }}
        onBlur={() => (submitsOnLeaving ? submit() : setIsOpen(false))}
        onKeyUp={({ key }) => key === 'Escape' && setIsOpen(false)}
      />
      <div {...listbox.list(text.suggestions)} className="options">
        {options.map((place, index) => (
          <div key={place.id} {...listbox.option(index)}>
            <PlaceLine place={place} />
          </div>
        ))}
      </div>
    </form>
  );
}
