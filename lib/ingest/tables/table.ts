import Papa from 'papaparse';
import { minBy } from '@/lib/collections';
import { Problem } from '@/lib/problems';
import type { SourceFile } from './files';
import { textOf } from './text';
import { openWorkbook } from './workbook';

export interface Row {
  /** As a spreadsheet would number it. */
  number: number;
  cells: string[];
}

export interface Table {
  name: string;
  header: string[];
  /** For a workbook: the sheet that is read, and all of them. */
  sheet?: { name: string; all: string[] };
  /** The rows under the header, in batches, less the empty ones. Each has as many cells as the header. */
  rows: (options?: { hasHeader: boolean }) => AsyncGenerator<Row[]>;
}

/** How much a row looks like the header that the caller hopes for; 0 for not at all. The rows above it would be dropped. */
export type HeaderScore = (cells: string[], above: string[][]) => number;

/** One way to cut a file into cells: a delimiter, or a sheet. */
interface Grid {
  sheet?: Table['sheet'];
  top: string[][];
  all: () => AsyncIterable<string[][]> | Iterable<string[][]>;
}

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN = 40;
const LONGEST_ROW = 1_000_000;

const isBlank = (cell: string): boolean => cell.trim() === '';

/** The rows of delimited text. `quoted` is false for formats in which a quotation mark is just a character. */
async function* parseRows(
  name: string,
  text: AsyncIterable<string>,
  delimiter: string,
  quoted: boolean,
): AsyncGenerator<string[][]> {
  let pending = '';
  let count = 0;
  const parse = (isLast: boolean): string[][] => {
    // A return at the very end may be half of a line ending.
    pending = pending.includes('\r') ? pending.replace(isLast ? /\r\n?/g : /\r\n|\r(?!$)/g, '\n') : pending;
    const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: quoted ? undefined : true });
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(pending, 0, !isLast);
    pending = pending.slice(meta.cursor);
    const broken =
      errors.find(({ row = 0 }) => row < data.length)?.row ?? (pending.length > LONGEST_ROW ? data.length : undefined);
    if (broken !== undefined)
      throw new Problem(
        'open_quote',
        `${name}, row ${count + broken + 1}: a quotation mark opens a cell and does not close it.`,
        [String(count + broken + 1)],
      );
    count += data.length;
    return data;
  };
  for await (const chunk of text) {
    // Postgres cannot store a NUL.
    pending += chunk.replaceAll('\0', '');
    yield parse(false);
  }
  yield parse(true);
}

async function textGrids(file: SourceFile): Promise<Grid[]> {
  const text = await textOf(file);
  let start = '';
  for await (const chunk of text()) {
    start += chunk;
    if (start.length > 65_536) break;
  }
  start = start.slice(0, 65_536).replace(/\r\n?/g, '\n');
  return DELIMITERS.map((delimiter) => ({
    top: Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: HEADER_WITHIN + 20 }).data,
    // Tab-separated dumps quote nothing, and a name in one may start with a quotation mark.
    all: () =>
      parseRows(
        file.name,
        text(),
        delimiter,
        delimiter !== '\t' || !/^\d+\t(?:[^\t\n]*\t){17}/.test(start) || start.includes('\t"'),
      ),
  }));
}

async function sheetGrids(name: string, parts: SourceFile[], wanted: string | undefined): Promise<Grid[]> {
  const sheets = await openWorkbook(name, parts);
  const all = sheets.map((sheet) => sheet.name);
  const chosen = sheets.filter((sheet) =>
    wanted === undefined ? !sheet.isHidden : sheet.name.toLowerCase() === wanted.toLowerCase(),
  );
  if (wanted !== undefined && chosen.length === 0)
    throw new Problem('bad_request', `${name} has no sheet "${wanted}". It has: ${all.join(', ')}.`);
  const grids: Grid[] = [];
  for (const sheet of chosen) {
    const rows = await sheet.rows();
    grids.push({ sheet: { name: sheet.name, all }, top: rows.slice(0, HEADER_WITHIN + 20), all: () => [rows] });
  }
  return grids;
}

/** A title may use a header's words, but the rows below are not its width. */
function headerMerit(top: string[][], at: number, score: HeaderScore): number {
  const cells = top[at] ?? [];
  const named = score(cells, top.slice(0, at));
  if (named === 0) return 0;
  const below = top.slice(at + 1, at + 21).filter((row) => !row.every(isBlank));
  const filled = (row: string[]): number => row.findLastIndex((cell) => !isBlank(cell)) + 1;
  const fitting = below.filter((row) => row.length === cells.length && filled(row) <= filled(cells)).length;
  return named + (0.9 * fitting) / (below.length || 1) + Math.min(filled(cells), 50) / 1000;
}

/** Opens a CSV file or a workbook at its header, whatever its delimiter, encoding or title. Nothing if it has none. */
export async function openTable(file: SourceFile, score: HeaderScore, sheet?: string): Promise<Table | undefined> {
  const { name } = file;
  const grids = file.workbookParts ? await sheetGrids(name, file.workbookParts, sheet) : await textGrids(file);
  const headers = grids.flatMap((grid) =>
    grid.top
      .slice(0, HEADER_WITHIN)
      .map((header, at) => ({ grid, header, at, merit: headerMerit(grid.top, at, score) })),
  );
  const candidates = headers.filter(({ merit }) => merit > 0);
  const best = minBy(candidates, ({ merit }) => -merit);
  if (!best) return undefined;
  const rivals = new Set(
    candidates.filter(({ merit }) => merit >= Math.floor(best.merit)).map(({ grid }) => grid.sheet?.name),
  );
  if (rivals.size > 1)
    throw new Problem(
      'several_sheets',
      `${name} has several sheets that could be meant: ${[...rivals].join(', ')}. Choose one with --sheet.`,
      [...rivals].map(String),
    );

  const { grid, header, at } = best;
  async function* rows({ hasHeader } = { hasHeader: true }): AsyncGenerator<Row[]> {
    let number = 0;
    for await (const batch of grid.all()) {
      const kept: Row[] = [];
      for (const cells of batch) {
        if ((++number <= at + 1 && hasHeader) || cells.every(isBlank)) continue;
        if (cells.length > header.length && !cells.splice(header.length).every(isBlank)) {
          throw new Problem(
            'extra_cells',
            `${name}, row ${number}: it has more cells than the header's ${header.length}. A cell that holds the delimiter needs quotation marks.`,
            [String(number)],
          );
        }
        while (cells.length < header.length) cells.push('');
        kept.push({ number, cells });
      }
      yield kept;
    }
  }
  return { name, header, sheet: grid.sheet, rows };
}
