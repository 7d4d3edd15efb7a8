import type { Progress } from '@/lib/ingest/progress';

/** Progress on standard error: one line that is redrawn in a terminal, and an occasional line in a log. */
class TerminalProgress implements Progress {
  private current: { title: string; startedAt: number } | undefined;
  private shownAt = 0;
  private readonly live = process.stderr.isTTY;

  readonly step = (title: string): void => {
    this.finish();
    this.current = { title, startedAt: Date.now() };
    this.show(`${title}…`);
  };

  readonly detail = (text: string): void => {
    if (this.current && Date.now() - this.shownAt > (this.live ? 100 : 5_000))
      this.show(`${this.current.title}: ${text}`);
  };

  readonly note = (text: string): void => {
    this.finish();
    console.error(text);
  };

  finish(mark = '✓'): void {
    if (this.current && this.live) {
      const seconds = ((Date.now() - this.current.startedAt) / 1000).toFixed(1);
      process.stderr.write(`\r\x1b[K${mark} ${this.current.title} (${seconds} s)\n`);
    }
    this.current = undefined;
  }

  private show(line: string): void {
    this.shownAt = Date.now();
    // A line that wraps cannot be redrawn.
    process.stderr.write(this.live ? `\r\x1b[K  ${line.slice(0, (process.stderr.columns || 80) - 3)}` : `${line}\n`);
  }
}

export const progress = new TerminalProgress();

/** One line that cannot send the terminal commands, or turn the text after it around. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, ' ');
}

export function printTable(header: string[], rows: string[][]): void {
  const lines = [header, ...rows].map((row) => row.map(plainText));
  const widths = header.map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)));
  for (const line of lines)
    console.log(
      line
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}
