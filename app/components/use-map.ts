'use client';

import type * as MapLibre from 'maplibre-gl';
import { type RefObject, useEffect, useRef, useState } from 'react';

export interface LoadedMap {
  map: MapLibre.Map;
  library: typeof MapLibre;
}

// The gateway's own copy, so that no other page's bundle holds map code.
const LIBRARY = '/maplibre/maplibre-gl.mjs';
export const MAP_STYLESHEET = '/maplibre/maplibre-gl.css';

/** Makes a map in a container, once, from the first options given. The page must link to `MAP_STYLESHEET`. */
export function useMap(
  container: RefObject<HTMLElement | null>,
  options: Omit<MapLibre.MapOptions, 'container'>,
): LoadedMap | 'loading' | 'failed' {
  const [state, setState] = useState<LoadedMap | 'loading' | 'failed'>('loading');
  const first = useRef(options);
  useEffect(() => {
    let map: MapLibre.Map | undefined;
    let isCurrent = true;
    import(/* turbopackIgnore: true */ LIBRARY)
      .then((library: typeof MapLibre) => {
        if (!isCurrent || !container.current) return;
        map = new library.Map({ ...first.current, container: container.current });
        setState({ map, library });
      })
      // Most often the browser has no WebGL.
      .catch(() => setState('failed'));
    return () => {
      isCurrent = false;
      map?.remove();
    };
  }, [container]);
  return state;
}
