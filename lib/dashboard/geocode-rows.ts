import { z } from 'zod';
import { siteKeyOf } from '@/lib/accounts/site-keys';
import { unique } from '@/lib/collections';
import { OperatorError } from '@/lib/errors';
import { type Call, metered } from '@/lib/gateway/gateway';
import { jsonResponse } from '@/lib/gateway/http';
import { checkLayerIds } from '@/lib/layers/list';
import type { Task } from '@/lib/operations/operation';
import { Problem } from '@/lib/problems';
import { type AddressColumns, findAddressColumns } from '@/lib/spreadsheets/address-columns';
import { toCsv } from '@/lib/spreadsheets/csv';
import { type GeocodedRow, geocodeTable, outputHeader } from '@/lib/spreadsheets/geocode-table';
import { MOST_COLUMNS, MOST_ROWS_A_REQUEST } from '@/lib/spreadsheets/upload-limits';
import { forPerson, readForm } from './action';

const cells = z.array(z.string().transform((cell) => cell.replaceAll('\0', '').toWellFormed())).max(MOST_COLUMNS);
const position = z.number().int().min(0);
const requestSchema = z
  .object({
    header: cells,
    rows: z
      .array(z.object({ number: position, cells }))
      .min(1)
      .max(MOST_ROWS_A_REQUEST),
    columns: z.object({
      address: z.array(position).max(10).optional(),
      city: position.nullish(),
      province: position.nullish(),
      postalCode: position.nullish(),
    }),
    layers: z.array(z.string().max(100)).max(20).default([]),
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
  const { header, rows, columns: chosen, layers: asked } = await readForm(request, requestSchema);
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
