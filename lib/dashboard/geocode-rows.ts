import { z } from 'zod';
import { siteKeyOf } from '@/lib/accounts/site-keys';
import { unique } from '@/lib/collections';
import { OperatorError } from '@/lib/errors';
import { type Call, metered } from '@/lib/gateway/gateway';
import { jsonResponse, readBody } from '@/lib/gateway/http';
import { MOST_VALUES, parseJson } from '@/lib/json';
import { checkLayerIds } from '@/lib/layers/list';
import type { Task } from '@/lib/operations/operation';
import { Problem } from '@/lib/problems';
import { type AddressColumns, findAddressColumns } from '@/lib/spreadsheets/address-columns';
import { toCsv } from '@/lib/spreadsheets/csv';
import { type GeocodedRow, geocodeTable, outputHeader } from '@/lib/spreadsheets/geocode-table';
import { MOST_COLUMNS, MOST_ROWS_A_REQUEST } from '@/lib/spreadsheets/upload-limits';
import { storable } from '@/lib/text';
import { forPerson, parseForm } from './action';

/** zod's own `max` is checked only after every item has been. */
function listOf<Item extends z.ZodType>(item: Item, most: number): z.ZodType<z.output<Item>[], z.input<Item>[]> {
  return z
    .custom<z.input<Item>[]>(
      (value) => Array.isArray(value) && value.length <= most,
      `must be a list of ${most} at most`,
    )
    .pipe(z.array(item));
}

const cells = z
  .custom<string[]>(
    (value) => Array.isArray(value) && value.length <= MOST_COLUMNS && value.every((cell) => typeof cell === 'string'),
    `must be ${MOST_COLUMNS} strings at most`,
  )
  .transform((row) => row.map(storable));
const position = z.number().int().min(0);
const requestSchema = z
  .object({
    header: cells,
    rows: listOf(z.object({ number: position, cells }), MOST_ROWS_A_REQUEST).refine(
      (rows) => rows.length > 0,
      'is empty',
    ),
    columns: z.object({
      address: listOf(position, 10).optional(),
      city: position.nullish(),
      province: position.nullish(),
      postalCode: position.nullish(),
    }),
    layers: listOf(z.string().max(100), 20).default([]),
  })
  .refine(
    ({ header, rows }) => rows.every((row) => row.cells.length === header.length),
    'each row must be as wide as the header',
  );

export type RowsRequest = z.input<typeof requestSchema>;

export interface RowOutcome extends Omit<GeocodedRow, 'cells'> {
  /** What was searched for. */
  asked: string;
}

export interface RowsReply {
  /** Lines of the same CSV that the command writes. */
  headerCsv: string;
  rowsCsv: string;
  rows: RowOutcome[];
}

/** Geocodes the next few rows of a spreadsheet, at one call for each that is not blank. */
export const geocodeRows = forPerson(async (site, request, { account }) => {
  const body = parseJson(await readBody(request, MOST_VALUES.counted));
  const { header, rows, columns: chosen, layers: asked } = parseForm(requestSchema, body);
  const layers = unique(asked);
  const columns = confirmedColumns(header, chosen);
  const queries = rows.map((row) => Object.values(columns.partsOf(row.cells)).filter(Boolean).join(', '));
  checkLayerIds((await site.context()).catalog, layers);
  const geocode = async (): Promise<RowsReply> => {
    const found: GeocodedRow[] = [];
    for await (const batch of geocodeTable(site.context, { rows: () => [rows] }, columns, { layers }))
      found.push(...batch);
    return {
      headerCsv: toCsv([outputHeader(header, layers)]),
      rowsCsv: toCsv(found.map((row) => row.cells)),
      rows: found.map(({ number, verdict, match }, at) => ({ number, verdict, match, asked: queries[at] ?? '' })),
    };
  };
  const task: Task = {
    service: 'geocode',
    prepare: () => ({ calls: queries.filter(Boolean).length, run: async () => ({ result: await geocode() }) }),
  };
  const answer = async (call: Call): Promise<Response> =>
    jsonResponse((await call.run(task, {})).result, 200, call.headers());
  return metered(site, request, siteKeyOf(account, 'batch'), answer);
});

function confirmedColumns(header: string[], chosen: z.infer<typeof requestSchema>['columns']): AddressColumns {
  try {
    const columns = findAddressColumns(header, chosen);
    if (columns.used.length > 0 && columns.used.every((at) => at < header.length)) return columns;
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
  }
  throw new Problem('no_columns', 'Choose the columns that hold the address.');
}
