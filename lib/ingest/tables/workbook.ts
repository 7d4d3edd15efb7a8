// Reads the cells of an xlsx file (ECMA-376) as text, unpacking only the parts that it needs.
import { posix } from 'node:path';
import { Parser } from 'saxen';
import { messageOf } from '@/lib/errors';
import { Problem } from '@/lib/problems';
import { storable } from '@/lib/text';
import { type SourceFile, WORKBOOK_PART } from './files';
import { builtInCode, dateText, EPOCHS, type NumberFormat, numberFormat, plainNumber } from './number-formats';

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** From row 1. Those that are not empty are all of one width. */
  rows: () => Promise<string[][]>;
}

/** In all the sheets that are read. A filled row counts out to its sheet's last filled column, and an empty one once. */
export const MOST_CELLS = 25_000_000;
/** Excel's own limit. */
const LAST_ROW = 2 ** 20;

type Attribute = (name: string) => string | undefined;

interface Hooks {
  open?: (tag: string, attribute: Attribute) => void;
  /** `text` is that of the values and runs since the last cell or shared string began. */
  close?: (tag: string, text: string) => void;
}

/** Some programs put a prefix on every name. */
const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

async function readPart(part: SourceFile | undefined, { open, close }: Hooks): Promise<void> {
  if (!part) return;
  let [text, isText, isPhonetic] = ['', false, false];
  const parser = new Parser()
    .on('openTag', (name, attributes, decode) => {
      const tag = localName(name);
      if (tag === 'c' || tag === 'si') text = '';
      isPhonetic ||= tag === 'rPh';
      isText = tag === 'v' || (tag === 't' && !isPhonetic);
      open?.(tag, (wanted) => {
        const all = attributes();
        const value = wanted === 'id' ? all[Object.keys(all).find((key) => key.endsWith(':id')) ?? ''] : all[wanted];
        return value && decode(value);
      });
    })
    .on('closeTag', (name) => {
      const tag = localName(name);
      isPhonetic &&= tag !== 'rPh';
      isText = false;
      close?.(tag, text);
    })
    .on('text', (more, decode) => {
      if (isText) text += decode(more);
    })
    .on('cdata', (more) => {
      if (isText) text += more;
    });
  const decoder = new TextDecoder();
  for await (const chunk of part.read()) parser.write(decoder.decode(chunk, { stream: true }));
  parser.end();
}

/** A character that XML cannot hold is written as _x000D_. */
function unescaped(text: string): string {
  return storable(text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))));
}

async function readStrings(part: SourceFile | undefined): Promise<string[]> {
  const strings: string[] = [];
  await readPart(part, { close: (tag, text) => tag === 'si' && strings.push(unescaped(text)) });
  return strings;
}

/** By the number of a cell's style. */
async function readFormats(part: SourceFile | undefined, epoch: number): Promise<NumberFormat[]> {
  const codes = new Map<number, string | undefined>();
  const ids: number[] = [];
  let list = '';
  await readPart(part, {
    open(tag, attribute) {
      if (/^(?:numFmts|cellXfs|cellStyleXfs|dxfs)$/.test(tag)) list = tag;
      const id = Number(attribute('numFmtId'));
      if (list === 'numFmts' && tag === 'numFmt') codes.set(id, attribute('formatCode'));
      if (list === 'cellXfs' && tag === 'xf') ids.push(id);
    },
  });
  return ids.map((id) => numberFormat(codes.get(id) ?? builtInCode(id), epoch));
}

function cellText(type: string, text: string, strings: string[], format: NumberFormat = plainNumber): string {
  if (text === '' || type === 'e') return text;
  if (type === 'str' || type === 'inlineStr') return unescaped(text);
  if (type === 'b') return String(text === '1' || text === 'true');
  if (type === 'd') return dateText(new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text));
  const number = Number(text);
  const read = type === 's' ? strings[number] : Number.isFinite(number) ? format(number) : undefined;
  if (read === undefined) throw new RangeError('a cell has no such value');
  return read;
}

function columnOf(address: string): number {
  let column = 0;
  for (const letter of /^[A-Z]{1,3}/.exec(address)?.[0] ?? 'A') column = column * 26 + letter.charCodeAt(0) - 64;
  return column;
}

interface Book {
  strings: string[];
  formats: NumberFormat[];
  cellsLeft: number;
}

async function readRows(part: SourceFile, book: Book): Promise<string[][]> {
  const rows: string[][] = [];
  const empty: string[] = [];
  let cells: string[] = [];
  let [number, column, type, style, width, filled] = [0, 0, '', 0, 0, 0];
  await readPart(part, {
    open(tag, attribute) {
      if (tag === 'row') {
        [number, column, cells] = [Number(attribute('r') ?? number + 1), 0, []];
        if (!(number > rows.length && number <= LAST_ROW)) throw new RangeError('a row is out of place');
      } else if (tag === 'c') {
        const address = attribute('r');
        column = address ? columnOf(address) : column + 1;
        [type, style] = [attribute('t') ?? 'n', Number(attribute('s') ?? 0)];
      }
    },
    close(tag, text) {
      const cell = tag === 'c' && cellText(type, text, book.strings, book.formats[style]);
      if (cell) {
        width = Math.max(width, column);
        if (width * (filled + 1) + number > book.cellsLeft)
          throw new Problem('file_too_large', `it has over ${MOST_CELLS.toLocaleString('en-CA')} cells`);
        while (cells.length < column) cells.push('');
        cells[column - 1] = cell;
      } else if (tag === 'row' && cells.length > 0) {
        while (rows.length < number - 1) rows.push(empty);
        rows.push(cells.splice(0));
        filled++;
      }
    },
  });
  for (const row of rows) while (row !== empty && row.length < width) row.push('');
  book.cellsLeft -= width * filled + rows.length;
  return rows;
}

async function readSheets(parts: SourceFile[]): Promise<Sheet[]> {
  const partAt = (path: string): SourceFile | undefined =>
    parts.find(({ name }) => `/${name.toLowerCase()}` === posix.resolve('/xl', path).toLowerCase());
  const related: { id: string | undefined; kind: string; part: SourceFile | undefined }[] = [];
  await readPart(partAt('_rels/workbook.xml.rels'), {
    open(_, attribute) {
      const kind = posix.basename(attribute('Type') ?? '');
      related.push({ id: attribute('Id'), kind, part: partAt(attribute('Target') ?? '') });
    },
  });
  const listed: { name: string; isHidden: boolean; part: SourceFile }[] = [];
  let epoch = EPOCHS[1900];
  await readPart(partAt(`/${WORKBOOK_PART}`), {
    open(tag, attribute) {
      if (tag === 'workbookPr' && /^(?:1|true)$/.test(attribute('date1904') ?? '')) epoch = EPOCHS[1904];
      if (tag !== 'sheet') return;
      const part = related.find(({ id }) => id === attribute('id'))?.part;
      if (!part) throw new RangeError('a sheet is missing');
      listed.push({ name: attribute('name') ?? '', isHidden: /hidden/i.test(attribute('state') ?? ''), part });
    },
  });
  if (listed.length === 0) throw new RangeError('it has no sheet');
  const partFor = (wanted: string): SourceFile | undefined =>
    related.find(({ kind }) => kind === wanted)?.part ?? partAt(`${wanted}.xml`);
  const strings = await readStrings(partFor('sharedStrings'));
  const formats = await readFormats(partFor('styles'), epoch);
  const book = { strings, formats, cellsLeft: MOST_CELLS };
  return listed.map(({ part, ...sheet }) => ({ ...sheet, rows: () => readRows(part, book) }));
}

export async function openWorkbook(name: string, parts: SourceFile[]): Promise<Sheet[]> {
  const refuse = (error: unknown): never => {
    const problem = error instanceof Problem ? error.problem : 'damaged_file';
    throw new Problem(problem, `${name} cannot be read as a workbook: ${messageOf(error).replace(/\.$/, '')}.`);
  };
  const sheets = await readSheets(parts).catch(refuse);
  return sheets.map((sheet) => ({ ...sheet, rows: () => sheet.rows().catch(refuse) }));
}
