import type { Dataset } from '@/lib/db/live-data';
import { OperatorError } from '@/lib/errors';
import type { SourceFile } from './tables/files';

/**
 * The embedded database answers nobody while it vacuums a replaced dataset away. With this many records in each
 * copy, that pause nears the time for which a request waits.
 */
export const MOST_EMBEDDED_RECORDS = 10_000_000;
/** This much of an OpenStreetMap file takes about the room of one address, map included. */
export const OSM_BYTES_A_RECORD = 150;

/** A file whose lines, or for OpenStreetMap whose bytes, tell how much room it will take. */
export interface Load {
  file: SourceFile;
  isOsm: boolean;
}

function checkRecords(records: number): void {
  if (records <= MOST_EMBEDDED_RECORDS) return;
  const gigabytes = (MOST_EMBEDDED_RECORDS * OSM_BYTES_A_RECORD) / 1e9;
  throw new OperatorError(
    `This import would take the embedded database past the ${MOST_EMBEDDED_RECORDS / 1e6} million records, or ${gigabytes} GB of OpenStreetMap files, that it can hold. Set DATABASE_URL to a PostgreSQL server, or import less. Nothing was changed.`,
  );
}

export function checkEmbeddedDownload(bytes: number): void {
  checkRecords(bytes / OSM_BYTES_A_RECORD);
}

function linesIn(chunk: Buffer): number {
  let lines = 0;
  for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  return lines;
}

/** Skims the files, which takes seconds where reading them takes minutes. */
export async function checkEmbeddedCapacity(kept: Pick<Dataset, 'counts'>[], loads: Load[]): Promise<void> {
  let records = 0;
  for (const { counts } of kept) if (counts) records += counts.addresses + counts.streets + counts.pois + counts.places;
  for (const { file, isOsm } of loads) {
    for await (const chunk of file.read()) {
      records += isOsm ? chunk.length / OSM_BYTES_A_RECORD : linesIn(chunk);
      checkRecords(records);
    }
  }
}
