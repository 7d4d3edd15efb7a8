export function filledCells(cells: string[]): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}

/** Whether the table has begun above a row. A title or a note fills fewer cells than a header does. */
export function isInsideTable(cells: string[], above: string[][]): boolean {
  const filled = filledCells(cells);
  // A number is a sign of data, and the rows above data may have gaps.
  const enough = filled.some((cell) => /^\d/.test(cell)) ? Math.floor(filled.length / 2) + 1 : filled.length;
  return above.some((row) => filledCells(row).length >= enough);
}
