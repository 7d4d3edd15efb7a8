import type { SourceId } from '@/lib/db/sources';
import type { Country } from '@/lib/geo/country';
import { isWgs84, type Point, roundDegrees } from '@/lib/geo/point';
import type { TileWriter } from '@/lib/ingest/map/tile-writer';
import type { Progress } from '@/lib/ingest/progress';
import type { RecordStream } from '@/lib/ingest/records';
import { type Cell, parseDegrees } from '@/lib/ingest/tables/columns';
import type { Row } from '@/lib/ingest/tables/table';

/** What a reader is given, and what it reports besides its records. */
export interface ReadContext {
  country: Country;
  scratch: string;
  /** Where to leave road extracts for the graph. */
  roadsFolder: string;
  progress: Progress;
  tiles: TileWriter;
  found: { hasRoads: boolean; sourceDate: Date | undefined };
  /** Reports a sign that the file is not whole. */
  doubt: (message: string) => void;
  /** Notes a row that could not be used. */
  skip: (reason: string, where: string) => void;
}

/** One or more files whose kind is known. */
export interface Reader {
  source: SourceId;
  read: (context: ReadContext) => RecordStream;
}

/** Reads a row's point, or notes why it has none. */
export function pointReader(file: string, lng: Cell, lat: Cell, context: ReadContext): (row: Row) => Point | undefined {
  return ({ cells, number }) => {
    const [x, y] = [parseDegrees(lng(cells)), parseDegrees(lat(cells))];
    let problem: string | undefined;
    if (!lng(cells) || !lat(cells)) problem = 'no coordinates';
    else if (x > 0 && y < 0 && context.country.contains([y, x])) problem = 'longitude and latitude the wrong way round';
    else if (!isWgs84([x, y])) problem = 'coordinates that are not decimal degrees';
    if (!problem) return [roundDegrees(x), roundDegrees(y)];
    return void context.skip(problem, `${file}, row ${number}`);
  };
}
