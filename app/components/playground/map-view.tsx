'use client';

import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useDark } from '@/app/components/use-dark';
import { type LoadedMap, MAP_STYLESHEET, useMap } from '@/app/components/use-map';
import type { Box } from '@/lib/geo/box';
import type { Point } from '@/lib/geo/point';
import { SITE_API } from '@/lib/well-known';
import { drawAnswers, extentOf } from './answer-layers';
import { useSetup } from './setup';
import { rounded, type State, type View } from './state';
import type { Answers } from './use-answers';

export type Target = { point: Point } | { box: Box };

interface Props {
  state: State;
  answers: Answers;
  view: View | undefined;
  target: Target | undefined;
  onMove: (view: View) => void;
  onPick: (point: Point) => void;
  change: (changes: Partial<State>) => void;
}

const FIT = { padding: 56, maxDuration: 1_200 };

function Pin({
  loaded,
  point: [lng, lat],
  colour,
  onDrag,
}: {
  loaded: LoadedMap;
  point: Point;
  colour: string;
  onDrag: (point: Point) => void;
}): null {
  const dragged = useEffectEvent(onDrag);
  useEffect(() => {
    const marker = new loaded.library.Marker({ color: colour, draggable: true })
      .setLngLat([lng, lat])
      .addTo(loaded.map);
    marker.on('dragend', () => dragged(rounded(marker.getLngLat().wrap().toArray())));
    return () => void marker.remove();
  }, [loaded, lng, lat, colour]);
  return null;
}

/** Keeps a loaded map in step with the playground. */
function Sync({
  loaded,
  state,
  answers,
  view,
  target,
  onMove,
  onPick,
  change,
}: Props & { loaded: LoadedMap }): ReactNode {
  const { map, library } = loaded;
  const { language } = useSetup();
  const query = new URLSearchParams({
    mode: useDark() ? 'dark' : 'light',
    lang: language,
    overlays: String(state.overlays),
  });
  const styleUrl = `${SITE_API}/styles/${state.style}.json?${query}`;
  const [loadedUrl, setLoadedUrl] = useState<string>();
  const moved = useEffectEvent(onMove);
  const picked = useEffectEvent(onPick);
  // A link that has a view shows that view, whatever its first answer is.
  const keepsView = useRef(view !== undefined);

  useEffect(() => {
    const [zoom, scale] = [new library.NavigationControl({ showCompass: false }), new library.ScaleControl()];
    // Stacked over the credits, which would cover it in the other corner.
    map.addControl(zoom).addControl(scale, 'bottom-right');
    const listeners = [
      map.on('click', ({ lngLat }) => picked(lngLat.wrap().toArray())),
      map.on('moveend', () => moved([...rounded(map.getCenter().wrap().toArray()), Number(map.getZoom().toFixed(2))])),
    ];
    return () => {
      for (const listener of listeners) listener.unsubscribe();
      for (const control of [zoom, scale]) if (map.hasControl(control)) map.removeControl(control);
    };
  }, [map, library]);

  useEffect(() => {
    const listener = map.on('style.load', () => setLoadedUrl(styleUrl));
    map.setStyle(styleUrl, { diff: false });
    return () => {
      listener.unsubscribe();
      setLoadedUrl(undefined);
    };
  }, [map, styleUrl]);

  const isStyled = loadedUrl === styleUrl;
  useEffect(() => {
    if (isStyled) drawAnswers(map, answers.replies);
  }, [map, isStyled, answers]);

  useEffect(() => {
    if (answers.isLoading) return;
    const extent = keepsView.current ? undefined : extentOf(answers.replies);
    keepsView.current = false;
    if (extent) map.fitBounds(extent.box, { ...FIT, maxZoom: extent.maxZoom });
  }, [map, answers]);

  useEffect(() => {
    if (target && 'box' in target) map.fitBounds(target.box, { ...FIT, maxZoom: 15 });
    else if (target) map.flyTo({ ...FIT, padding: 0, center: target.point, zoom: Math.max(map.getZoom(), 14) });
  }, [map, target]);

  const pins =
    state.action === 'route' ? (['from', 'to'] as const) : state.action === 'search' ? [] : (['at'] as const);
  return pins.map((name) => {
    const point = state[name];
    return (
      point && (
        <Pin
          key={name}
          loaded={loaded}
          point={point}
          colour={name === 'to' ? '#b92a1e' : '#1f6fd0'}
          onDrag={(dropped) => change({ [name]: dropped })}
        />
      )
    );
  });
}

export function MapView(props: Props): ReactNode {
  const { text, firstView, isSample } = useSetup();
  const container = useRef<HTMLDivElement>(null);
  const [lng, lat, zoom] = props.view ?? firstView;
  const loaded = useMap(container, { center: [lng, lat], zoom, locale: text.map, dragRotate: false });
  return (
    <div className="map-frame">
      <link rel="stylesheet" href={MAP_STYLESHEET} precedence="map" />
      <div ref={container} className="map" />
      {loaded === 'failed' && <p className="notice warning">{text.noMap}</p>}
      {loaded !== 'failed' && isSample && <p className="notice">{text.fictional}</p>}
      {typeof loaded === 'object' && <Sync {...props} loaded={loaded} />}
    </div>
  );
}
