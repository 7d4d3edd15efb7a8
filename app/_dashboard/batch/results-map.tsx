import type * as MapLibre from 'maplibre-gl';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useDark } from '@/app/components/use-dark';
import { type LoadedMap, MAP_STYLESHEET, useMap } from '@/app/components/use-map';
import type { RowOutcome } from '@/lib/dashboard/geocode-rows';
import { SITE_API } from '@/lib/well-known';
import { type InLanguage, TEXT } from '../text';
import styles from './batch.module.css';
import { VERDICTS } from './verdicts';

interface MapProps extends InLanguage {
  rows: RowOutcome[];
  /** No rows are arriving just now. */
  isSettled: boolean;
  selected: RowOutcome | undefined;
  onSelect: (row: RowOutcome) => void;
}

const POINTS = 'rows';

function drawRows({ map }: LoadedMap, rows: RowOutcome[]): void {
  const features = rows.flatMap(({ match, verdict }, at): GeoJSON.Feature[] => {
    const rank = VERDICTS.findIndex((each) => each.verdict === verdict);
    const properties = { at, order: -rank, colour: VERDICTS[rank]?.dot };
    return match ? [{ type: 'Feature', properties, geometry: { type: 'Point', coordinates: match.point } }] : [];
  });
  const data: GeoJSON.FeatureCollection = { type: 'FeatureCollection', features };
  const source = map.getSource<MapLibre.GeoJSONSource>(POINTS);
  if (source) return void source.setData(data);
  map.addSource(POINTS, { type: 'geojson', data }).addLayer({
    id: POINTS,
    source: POINTS,
    type: 'circle',
    layout: { 'circle-sort-key': ['get', 'order'] },
    paint: {
      'circle-color': ['get', 'colour'],
      'circle-radius': 6,
      'circle-stroke-color': '#fff',
      'circle-stroke-width': 1.5,
    },
  });
}

function frameRows({ map, library }: LoadedMap, rows: RowOutcome[]): void {
  const bounds = new library.LngLatBounds();
  for (const { match } of rows) if (match) bounds.extend(match.point);
  // On a narrow map the attribution wraps, and covers more of the bottom.
  const padding = map.getContainer().clientWidth < 640 ? { top: 25, right: 55, bottom: 100, left: 25 } : 50;
  if (!bounds.isEmpty()) map.fitBounds(bounds, { padding, maxZoom: 14, animate: false });
}

export function ResultsMap({ language, rows, isSettled, selected, onSelect }: MapProps): ReactNode {
  const text = TEXT[language].batch;
  const container = useRef<HTMLDivElement>(null);
  const state = useMap(container, {
    center: [-96, 58],
    zoom: 2,
    locale: text.map,
    attributionControl: { compact: true },
  });
  const loaded = typeof state === 'string' ? undefined : state;
  const style = `${SITE_API}/styles/muted.json?mode=${useDark() ? 'dark' : 'light'}&lang=${language}`;
  const [drawnStyle, setDrawnStyle] = useState<string>();
  // Tiles cost calls and a redraw costs time, so the map follows the first rows and then waits for the rest.
  const [drawn, setDrawn] = useState(rows);
  if (drawn !== rows && (isSettled || drawn.length === 0)) setDrawn(rows);
  const isMoved = useRef(false);
  const select = useEffectEvent((at: unknown) => typeof at === 'number' && rows[at] && onSelect({ ...rows[at] }));

  useEffect(() => {
    if (!loaded) return;
    const { map, library } = loaded;
    map.addControl(new library.NavigationControl({ showCompass: false }));
    map.on('click', POINTS, ({ features }) => select(features?.[0]?.properties.at));
    map.on('mouseenter', POINTS, () => map.getCanvas().style.setProperty('cursor', 'pointer'));
    map.on('mouseleave', POINTS, () => map.getCanvas().style.removeProperty('cursor'));
    map.on('movestart', ({ originalEvent }) => {
      isMoved.current ||= originalEvent !== undefined;
    });
  }, [loaded]);

  useEffect(() => {
    if (!loaded) return;
    let isCurrent = true;
    // Once the allowance is spent there is no basemap, but the points can still be shown.
    fetch(style)
      .then((response) => (response.ok ? response.json() : Promise.reject(response)))
      .catch(() => ({ version: 8, sources: {}, layers: [] }))
      .then((specification: MapLibre.StyleSpecification) => {
        if (!isCurrent) return;
        setDrawnStyle(undefined);
        loaded.map.once('style.load', () => setDrawnStyle(style));
        loaded.map.setStyle(specification, { diff: false });
      });
    return () => {
      isCurrent = false;
    };
  }, [loaded, style]);

  useEffect(() => {
    if (loaded && drawnStyle) drawRows(loaded, drawn);
  }, [loaded, drawnStyle, drawn]);

  useEffect(() => {
    if (loaded && !isMoved.current) frameRows(loaded, drawn);
  }, [loaded, drawn]);

  useEffect(() => {
    if (!loaded || !selected?.match) return;
    const { map, library } = loaded;
    const { point, address } = selected.match;
    isMoved.current = true;
    const popup = new library.Popup({ closeButton: false, focusAfterOpen: false, offset: 10 });
    popup.setLngLat(point).setText(`${text.row} ${selected.number} · ${address}`).addTo(map);
    map.jumpTo({ center: point, zoom: Math.max(map.getZoom(), selected.verdict === 'approximate' ? 11 : 15) });
    return () => void popup.remove();
  }, [loaded, selected, text]);

  return (
    <div className={styles.map}>
      <link rel="stylesheet" href={MAP_STYLESHEET} precedence="map" />
      {state === 'failed' ? <p className="quiet">{text.noMap}</p> : <div ref={container} />}
    </div>
  );
}
