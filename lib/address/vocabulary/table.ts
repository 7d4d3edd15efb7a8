/** Splits a vocabulary into rows of words. */
export function rowsOf(table: string): [head: string, ...rest: string[]][] {
  return table
    .trim()
    .split('\n')
    .map((line) => {
      const [head = '', ...rest] = line.split(' ');
      return [head, ...rest];
    });
}

/** Maps each word of a vocabulary to the first word of its row. */
export function headsOf(table: string): Map<string, string> {
  return new Map(rowsOf(table).flatMap((row) => row.map((word) => [word, row[0]])));
}

export function setOf(words: string): Set<string> {
  return new Set(words.split(' '));
}
