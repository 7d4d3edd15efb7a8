import { z } from 'zod';
import { lastDays, MOST_DAYS, usageRows } from '@/lib/accounts/usage';
import { respond, splitUrl } from '@/lib/gateway/http';
import { toCsv } from '@/lib/spreadsheets/csv';
import { BYTE_ORDER_MARK } from '@/lib/text';
import { forPerson, parseForm } from './action';

const querySchema = z.object({ days: z.coerce.number().int().min(1).max(MOST_DAYS).default(30) });

export const usageCsv = forPerson(async ({ db }, request, { account }) => {
  const { days } = parseForm(querySchema, Object.fromEntries(new URLSearchParams(splitUrl(request).query)));
  const range = lastDays(days);
  const rows = await usageRows(db, { account, ...range });
  const csv = toCsv([
    ['day', 'key_id', 'key_name', 'key_kind', 'service', 'calls'],
    ...rows.map(({ day, id, name, kind, service, calls }) => [day, id, name, kind, service, String(calls)]),
  ]);
  return respond(BYTE_ORDER_MARK + csv, 200, {
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': `attachment; filename="unmap-usage-${range.from}-${range.to}.csv"`,
    'cache-control': 'no-store',
  });
});
