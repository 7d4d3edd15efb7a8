import { z } from 'zod';
import { DAY_MS, dayOf, firstOfMonth } from '@/lib/accounts/periods';
import { dailyByService, MOST_DAYS, readAllowance, totalsBy, usedKeys } from '@/lib/accounts/usage';
import { ApiError } from '@/lib/errors';
import * as field from './fields';
import { defineOperation } from './operation';

const isoDay = z.iso.date().refine((day) => day >= '1970');
const day = field.field(
  { type: 'string', format: 'date' },
  (value, refuse) => isoDay.safeParse(value).data ?? refuse('must be a day, such as 2030-12-31'),
);
const calls = z.number().int();
const finite = (limit: number): number | null => (limit === Infinity ? null : limit);

export const usageOperation = defineOperation({
  name: 'usage',
  title: 'See your usage',
  description:
    "Gives what is left of the account's monthly allowance, and its calls by day, service and key. A key with scopes or origins is told only of its own calls. It still answers when the allowance is used up.",
  service: 'other',
  outlastsAllowance: true,
  rest: { path: '/usage', methods: ['GET'] },
  input: z.object({
    from: day.optional().describe('The first day, in UTC; the first of the month unless given'),
    to: day.optional().describe('The last day; today unless given'),
  }),
  output: z.object({
    plan: z.string(),
    calls_per_minute: calls.nullable().describe('For each key; null if there is no limit'),
    month: z.object({
      allowance: calls.nullable(),
      used: calls,
      remaining: calls.nullable(),
      warning: z.boolean().describe('80% or more is used'),
      resets_at: z.string(),
    }),
    from: z.string(),
    to: z.string(),
    calls,
    by_day: z.array(z.object({ day: z.string(), calls })),
    by_service: z.array(z.object({ service: z.string(), calls })),
    by_key: z.array(z.object({ id: z.string(), name: z.string(), kind: z.string(), calls })),
  }),
  async run(days, { db }, _key, { id, account, planId, plan, scopes, origins }) {
    const { to = dayOf(Date.now()), from = firstOfMonth(Date.parse(to)) } = days;
    const span = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
    if (span < 1) throw new ApiError('bad_request', 'from must not be after to');
    if (span > MOST_DAYS) throw new ApiError('bad_request', `from and to must span ${MOST_DAYS} days at most`);
    // A restricted key is often in a public page.
    const query = { account, from, to, key: scopes.length + origins.length > 0 ? id : undefined };
    const [month, daily, keys] = await Promise.all([
      readAllowance(db, account, plan),
      dailyByService(db, query),
      usedKeys(db, query),
    ]);
    return {
      result: {
        plan: planId,
        calls_per_minute: finite(plan.callsPerMinute),
        month: {
          allowance: finite(month.limit),
          used: month.used,
          remaining: finite(month.remaining),
          warning: month.isLow,
          resets_at: month.resetsAt.toISOString(),
        },
        from,
        to,
        calls: daily.reduce((sum, row) => sum + row.calls, 0),
        by_day: [...totalsBy(daily, 'day')].map(([day, calls]) => ({ day, calls })),
        by_service: [...totalsBy(daily, 'series')].map(([service, calls]) => ({ service, calls })),
        by_key: keys.map(({ id, name, kind, calls }) => ({ id, name, kind, calls })),
      },
    };
  },
});
