import { join } from 'node:path';
import { Sketch } from '@/lib/ingest/osm/sketch';
import { temporaryFolder } from './machine';

let nextFirstId = 2 ** 33;

/** A sketch whose ids are beyond 32 bits and clash with no other's. */
export function sketchAt(origin) {
  nextFirstId += 1_000_000;
  return new Sketch(origin, nextFirstId);
}

export function saved(sketch, name) {
  const path = join(temporaryFolder(), `${name}.osm.pbf`);
  sketch.save(path);
  return path;
}

/** One street, 1 km long, with number 10 on it and as many more addresses as asked for. */
export function oneStreet(origin, street, extraAddresses = 0) {
  const sketch = sketchAt(origin);
  sketch.way(
    [
      [0, 0],
      [500, 0],
      [1000, 0],
    ],
    { highway: 'residential', name: street },
  );
  for (let i = 0; i <= extraAddresses; i++) {
    sketch.node([100 + (i % 800), 15 + Math.floor(i / 800)], {
      'addr:housenumber': String(10 + i),
      'addr:street': street,
    });
  }
  return sketch;
}

export const REGINA = [-104.6, 50.45];
export const MONCTON = [-64.79, 46.09];
