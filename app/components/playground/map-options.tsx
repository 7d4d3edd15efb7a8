'use client';

import type { ReactNode } from 'react';
import type { Box } from '@/lib/geo/box';
import { STYLES } from '@/lib/maps/palettes';
import { Select } from './select';
import { useSetup } from './setup';
import { MOST_OVERLAYS, type State } from './state';

interface Props {
  state: State;
  change: (changes: Partial<State>) => void;
  show: (box: Box) => void;
}

export function MapOptions({ state: { style, overlays }, change, show }: Props): ReactNode {
  const { text, layers, regions } = useSetup();
  return (
    <details open>
      <summary>{text.mapOptions}</summary>
      <div className="row">
        <Select
          label={text.style}
          value={style}
          options={STYLES.map((name) => [name, name])}
          onChange={(chosen) => change({ style: chosen })}
        />
        <Select
          label={text.goTo}
          value=""
          options={[['', '…'], ...regions.map(({ name }, at) => [String(at), name] as const)]}
          onChange={(at) => {
            const region = regions[Number.parseInt(at, 10)];
            if (region) show(region.box);
          }}
        />
      </div>
      <fieldset className="checks">
        <legend>{text.overlays}</legend>
        {layers.map(({ id, name }) => (
          <label key={id} className="check">
            <input
              type="checkbox"
              checked={overlays.includes(id)}
              disabled={overlays.length >= MOST_OVERLAYS && !overlays.includes(id)}
              onChange={({ target }) =>
                change({
                  overlays: layers
                    .map((layer) => layer.id)
                    .filter((each) => (each === id ? target.checked : overlays.includes(each))),
                })
              }
            />
            {name}
          </label>
        ))}
      </fieldset>
    </details>
  );
}
