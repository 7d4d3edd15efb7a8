'use client';

import type { ReactNode } from 'react';
import type { Point } from '@/lib/geo/point';
import type { GeocodeResult } from '@/lib/geocoding/result';
import type { Route } from '@/lib/routing/route';
import { CallFailure } from './calls';
import { BAND_COLOURS, distanceText, durationText } from './format';
import { useSetup } from './setup';
import { type Answers, placesIn } from './use-answers';

export function PlaceLine({ place }: { place: GeocodeResult }): ReactNode {
  const { text, language, categories } = useSetup();
  const { name, layer, category, address = {}, distance, confidence, source } = place;
  const details = [
    categories.find(({ id }) => id === category)?.name ?? text.kinds[layer],
    [name.includes(address.city ?? '') ? undefined : address.city, address.region].filter(Boolean).join(', '),
    distance !== undefined && distanceText(distance, language),
    confidence !== undefined &&
      `${text.confidence} ${confidence.toLocaleString(`${language}-CA`, { style: 'percent' })}`,
    source === 'sample' && text.fictionalTag,
  ];
  return (
    <>
      <strong>{name}</strong>
      <span className="quiet">{details.filter(Boolean).join(' · ')}</span>
    </>
  );
}

function Trip({ route, show }: { route: Route; show: (point: Point) => void }): ReactNode {
  const { text, language } = useSetup();
  return (
    <>
      <p className="total">
        {durationText(route.durationSeconds)}{' '}
        <span className="quiet">({distanceText(route.distanceMeters, language)})</span>
      </p>
      <ol className="found steps" aria-label={text.steps}>
        {route.steps?.map(({ instruction, distanceMeters, location: [lng = 0, lat = 0], geometryRange }) => (
          <li key={`${geometryRange} ${instruction}`}>
            <button type="button" onClick={() => show([lng, lat])}>
              <span>{instruction}</span>
              {distanceMeters > 0 && <span className="quiet">{distanceText(distanceMeters, language)}</span>}
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}

export function Results({ answers, show }: { answers: Answers; show: (point: Point) => void }): ReactNode {
  const { text, layers, language } = useSetup();
  const { replies, failure, isLoading } = answers;
  const { route, isochrone, identify } = replies;
  const places = placesIn(replies);
  const warnings = [...(route?.warnings ?? []), ...(route?.truck?.warnings ?? []), ...(isochrone?.warnings ?? [])];
  return (
    <section aria-label={text.results} aria-live="polite" aria-busy={isLoading}>
      {isLoading && <p className="quiet">{text.loading}</p>}
      {failure !== undefined && (
        <p className="notice error">
          {failure instanceof CallFailure ? (text.errors[failure.code] ?? failure.message) : text.unreachable}
        </p>
      )}
      {[...new Set(warnings.map(({ code, message }) => text.warnings[code] ?? message))].map((warning) => (
        <p key={warning} className="notice warning">
          {warning}
        </p>
      ))}
      {places?.length === 0 && <p className="notice">{text.nothing}</p>}
      {places && places.length > 0 && (
        <ol className="found places">
          {places.map((place) => (
            <li key={place.id}>
              <button type="button" onClick={() => show([place.lng, place.lat])}>
                <PlaceLine place={place} />
              </button>
            </li>
          ))}
        </ol>
      )}
      {identify && identify.results.length > 0 && (
        <dl className="areas" aria-label={text.areas}>
          {identify.results.map(({ layer, id, name, properties }) => (
            <div key={`${layer} ${id}`}>
              <dt>{layers.find((each) => each.id === layer)?.name}</dt>
              <dd>{String(properties[`name_${language}`] ?? name)}</dd>
            </div>
          ))}
        </dl>
      )}
      {route && <Trip route={route} show={show} />}
      {isochrone && (
        <ul className="bands">
          {isochrone.features.toReversed().map(({ properties: { contour } }, at) => (
            <li key={contour}>
              <span style={{ background: BAND_COLOURS[at] }} />
              {text.within} {contour} min
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
