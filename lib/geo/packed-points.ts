import type { Point } from './point';
import type { Ring } from './polygon';

/** Stored geometry: for each run of points its length, then its coordinates, all as little-endian doubles. */
export function packRuns(runs: readonly (readonly Point[])[]): Buffer {
  const bytes = Buffer.allocUnsafe(runs.reduce((size, run) => size + 8 + run.length * 16, 0));
  let offset = 0;
  for (const run of runs) {
    offset = bytes.writeDoubleLE(run.length, offset);
    for (const [lng, lat] of run) offset = bytes.writeDoubleLE(lat, bytes.writeDoubleLE(lng, offset));
  }
  return bytes;
}

export function unpackRuns(bytes: Uint8Array): Ring[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const runs: Ring[] = [];
  for (let offset = 0; offset < view.byteLength; ) {
    const run: Ring = [];
    const end = offset + 8 + view.getFloat64(offset, true) * 16;
    for (offset += 8; offset < end; offset += 16) {
      run.push([view.getFloat64(offset, true), view.getFloat64(offset + 8, true)]);
    }
    runs.push(run);
  }
  return runs;
}
