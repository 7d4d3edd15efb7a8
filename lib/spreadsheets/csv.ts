import Papa from 'papaparse';

/** A spreadsheet runs a cell that starts with one of these, unless the cell is just a number. */
const FORMULA = /^(?![+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?%?$)(?:\s*[=+\-@]|[\t\r])/i;

export function toCsv(rows: string[][]): string {
  return rows.length === 0 ? '' : `${Papa.unparse(rows, { newline: '\n', escapeFormulae: FORMULA })}\n`;
}
