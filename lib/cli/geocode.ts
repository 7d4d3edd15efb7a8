import { existsSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { append, unique } from '@/lib/collections';
import { followContext } from '@/lib/db/catalog';
import { readLiveData } from '@/lib/db/live-data';
import { codeOf, OperatorError } from '@/lib/errors';
import { ensureServable } from '@/lib/ingest/built-in';
import { openTable, type Table } from '@/lib/ingest/tables/table';
import { checkLayerIds } from '@/lib/layers/list';
import { counted, firstFew } from '@/lib/plural';
import { readSettings } from '@/lib/runtime/settings';
import { type ChosenColumns, findAddressColumns, headerScore } from '@/lib/spreadsheets/address-columns';
import { toCsv } from '@/lib/spreadsheets/csv';
import { spreadsheetAt } from '@/lib/spreadsheets/file';
import { geocodeTable, outputHeader, type Verdict } from '@/lib/spreadsheets/geocode-table';
import { BYTE_ORDER_MARK } from '@/lib/text';
import { checkOutputFile, replaceFile } from './files';
import { progress } from './terminal';
import { withStore } from './with-store';

interface Options extends ChosenColumns {
  layers?: string;
  lang?: string;
  sheet?: string;
  output?: string;
}

const VERDICTS: Record<Exclude<Verdict, 'good'>, string> = {
  doubtful: 'matched with some doubt',
  approximate: 'placed only on their street or in their town',
  'not found': 'not found',
  'no address': 'without an address',
};

async function openSpreadsheet(path: string, options: Options): Promise<Table> {
  if (!existsSync(path)) throw new OperatorError(`There is no file ${path}.`);
  const file = await spreadsheetAt(path);
  const table = await openTable(file, headerScore(options), options.sheet);
  if (table) return table;
  throw new OperatorError(
    `${file.name} has no header that names an address, a city or a postal code (Address, Adresse, City, Ville…). Add one, or name the column with --address.`,
  );
}

function summary(total: number, rowsByVerdict: Map<Verdict, number[]>): string {
  const count = (rows: number): string => rows.toLocaleString('en-CA');
  const lines = [...rowsByVerdict].flatMap(([verdict, rows]) => {
    const listed = `${rows.length === 1 ? 'row' : 'rows'} ${firstFew(rows)}`;
    return verdict === 'good' ? [] : `  ${count(rows.length)} ${VERDICTS[verdict]}: ${listed}`;
  });
  const good = `${count(rowsByVerdict.get('good')?.length ?? 0)} of ${counted(total, 'row')} matched well.`;
  return lines.length === 0
    ? good
    : [`${good} These need a second look, and are marked in needs_review:`, ...lines].join('\n');
}

export async function geocodeCommand(path: string, options: Options): Promise<void> {
  const settings = readSettings();
  const layers = unique(options.layers?.split(',').map((id) => id.trim()) ?? []).filter(Boolean);
  if (/\.xlsx?$/i.test(options.output ?? ''))
    throw new OperatorError('The output is CSV: give --output a name that ends in .csv.');
  if (options.output) checkOutputFile(options.output);
  const table = await openSpreadsheet(path, options);
  const columns = findAddressColumns(table.header, options);
  // A fault in the last row is found before the first is written.
  let total = 0;
  for await (const rows of table.rows()) total += rows.length;

  const rowsByVerdict = new Map<Verdict, number[]>();
  await withStore(settings, async (store) => {
    checkLayerIds(await readLiveData(store.db), layers);
    await ensureServable(store, progress, { graph: false });
    progress.step(`Geocoding ${table.name} by ${columns.used.map((at) => `"${table.header[at]}"`).join(', ')}`);
    async function* csv(): AsyncGenerator<string> {
      yield (options.output ? BYTE_ORDER_MARK : '') + toCsv([outputHeader(table.header, layers)]);
      let done = 0;
      for await (const rows of geocodeTable(followContext(store.db), table, columns, {
        layers,
        language: options.lang,
      })) {
        for (const { verdict, number } of rows) append(rowsByVerdict, verdict, number);
        done += rows.length;
        progress.detail(`${done.toLocaleString('en-CA')} of ${total.toLocaleString('en-CA')} rows`);
        if (!options.output && process.stdout.isTTY) progress.finish();
        yield toCsv(rows.map(({ cells }) => cells));
      }
    }
    if (options.output) await replaceFile(options.output, csv());
    else await pipeline(csv, process.stdout, { end: false }).catch(unlessReaderLeft);
  });
  if (!columns.hasStreet)
    progress.note(
      'No column holds a street address, so rows were placed by town or postal code. If one does, name it with --address.',
    );
  progress.note(summary(total, rowsByVerdict));
}

/** `| head` is no failure. */
function unlessReaderLeft(error: unknown): void {
  if (codeOf(error) !== 'EPIPE') throw error;
  process.exit(0);
}
