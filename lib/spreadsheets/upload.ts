import { firstBytes, type SourceFile } from '@/lib/ingest/tables/files';
import { type HeaderScore, openTable, type Row, type Table } from '@/lib/ingest/tables/table';
import { Problem } from '@/lib/problems';
import { headerScore, suggestColumns } from './address-columns';
import { spreadsheetAt } from './file';
import { filledCells, isInsideTable } from './table-rows';
import { LARGEST_UPLOAD_MB, LONGEST_ROW, MOST_COLUMNS, MOST_ROWS } from './upload-limits';

export interface UploadOptions {
  sheet?: string;
  hasHeader: boolean;
}

/** A file, read for its owner to confirm. The server keeps none of it. */
export interface Upload extends Pick<Table, 'header' | 'sheet'> {
  rows: Row[];
  suggested: ReturnType<typeof suggestColumns>;
}

/** A workbook or an archive holds more than its size. */
const MOST_CHARACTERS = LARGEST_UPLOAD_MB * 4_000_000;

async function isText(file: SourceFile): Promise<boolean> {
  const start = (await firstBytes(file)).subarray(0, 2_000);
  const isUtf16 = /^(?:fffe|feff)/.test(start.toString('hex', 0, 2));
  const controls = start.filter((byte) => byte > 0 && byte < 9).length;
  return isUtf16 || (controls < 3 && start.toString('latin1', 0, 5) !== '%PDF-');
}

/** With no header that names an address, the first row that the others fit will do: its owner then chooses. */
async function openAnyTable(file: SourceFile, { sheet, hasHeader }: UploadOptions): Promise<Table | undefined> {
  const named = hasHeader ? await openTable(file, headerScore({}), sheet) : undefined;
  const anyRow: HeaderScore = (cells, above) =>
    filledCells(cells).length === 0 || (hasHeader && isInsideTable(cells, above))
      ? 0
      : 1 + Math.min(cells.length, 2) / 100;
  return named ?? openTable(file, anyRow, sheet);
}

export async function readUpload(path: string, options: UploadOptions): Promise<Upload> {
  const file = await spreadsheetAt(path);
  if (!file.workbookParts && !(await isText(file)))
    throw new Problem('not_a_spreadsheet', 'This is not a CSV or xlsx file.');
  const table = await openAnyTable(file, options);
  if (!table) throw new Problem('empty_file', 'The file has no rows.');
  const header = options.hasHeader ? table.header : table.header.map((_, at) => `column_${at + 1}`);
  let characters = 0;
  const measure = ({ number, cells }: Row): void => {
    const { length } = cells.join();
    characters += length;
    if (length > LONGEST_ROW || cells.length > MOST_COLUMNS)
      throw new Problem('row_too_long', `Row ${number} is too long.`, [String(number)]);
    if (characters > MOST_CHARACTERS) throw new Problem('file_too_large', 'The file holds too much text.');
  };
  measure({ number: 1, cells: header });
  const rows: Row[] = [];
  for await (const batch of table.rows(options)) {
    if (rows.length + batch.length > MOST_ROWS)
      throw new Problem('too_many_rows', `The file has over ${MOST_ROWS} rows.`);
    batch.forEach(measure);
    rows.push(...batch);
  }
  if (rows.length === 0) throw new Problem('empty_file', 'The file has no rows under its header.');
  return { header, sheet: table.sheet, rows, suggested: suggestColumns(header) };
}
