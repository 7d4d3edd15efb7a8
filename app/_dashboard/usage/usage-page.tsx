import type { ReactNode } from 'react';
import { keyLabel } from '@/lib/accounts/keys';
import { SCOPES } from '@/lib/accounts/limits';
import { DASHBOARD_API, dashboardPath, type PageLanguage } from '@/lib/accounts/links';
import { DAY_MS, dayOf } from '@/lib/accounts/periods';
import { PLANS } from '@/lib/accounts/plans';
import {
  type DailyCalls,
  dailyByKey,
  dailyByService,
  lastDays,
  readAllowance,
  totalsBy,
  type UsedKey,
  usedKeys,
} from '@/lib/accounts/usage';
import { type PageProps, requireSignIn, type SignedInVisit } from '../page-props';
import { Empty, Segments, Toolbar } from '../parts';
import { Shell } from '../shell';
import { type InLanguage, TEXT } from '../text';
import { AllowanceCard, AllowanceWarning } from './allowance';
import { Breakdown, DailyChart, type Series } from './charts';
import styles from './usage.module.css';

const PERIODS = [7, 30, 90, 365];
/** The keys after these share a colour, and one part of each day's bar. */
const COLOURS = 5;
const REST = 'var(--outline)';

function serviceSeries(rows: DailyCalls[], language: PageLanguage): Series[] {
  const totals = totalsBy(rows, 'series');
  return [...SCOPES, 'other' as const]
    .map((id, at) => ({
      id,
      label: TEXT[language].services[id],
      colour: id === 'other' ? REST : `var(--series-${at})`,
      calls: totals.get(id) ?? 0,
    }))
    .filter(({ calls }) => calls > 0);
}

function keySeries(keys: UsedKey[], language: PageLanguage): Series[] {
  return keys.map(({ id, name, kind, ending, calls }, at) => ({
    id,
    label: kind === 'site' || kind === 'batch' ? TEXT[language].usage[kind] : keyLabel({ id, name, ending }),
    colour: at < COLOURS ? `var(--series-${at})` : REST,
    calls,
  }));
}

function withRestJoined(series: Series[], rows: DailyCalls[], label: string): { series: Series[]; rows: DailyCalls[] } {
  const rest = series.slice(COLOURS);
  if (rest.length < 2) return { series, rows };
  const ids = new Set(rest.map(({ id }) => id));
  return {
    series: [
      ...series.slice(0, COLOURS),
      { id: '', label, colour: REST, calls: rest.reduce((sum, { calls }) => sum + calls, 0) },
    ],
    rows: rows.map((row) => (ids.has(row.series) ? { ...row, series: '' } : row)),
  };
}

async function Usage({
  visit: {
    language,
    site: { db },
    person: { account, plan },
    query,
  },
}: {
  visit: SignedInVisit;
}): Promise<ReactNode> {
  const { usage } = TEXT[language];
  const period = PERIODS.find((days) => String(days) === query.days) ?? 30;
  const split = query.by === 'key' ? 'key' : 'service';
  const range = { account, ...lastDays(period) };
  const [allowance, daily, keys, keysDaily] = await Promise.all([
    readAllowance(db, account, PLANS[plan]),
    dailyByService(db, range),
    usedKeys(db, range),
    split === 'key' ? dailyByKey(db, range) : undefined,
  ]);
  const [byService, byKey] = [serviceSeries(daily, language), keySeries(keys, language)];
  const days = Array.from({ length: period }, (_, at) => dayOf(Date.parse(range.from) + at * DAY_MS));
  return (
    <div className={styles.usage}>
      <AllowanceWarning language={language} allowance={allowance} />
      <AllowanceCard language={language} allowance={allowance} />
      <Toolbar>
        <Segments label={usage.period}>
          {PERIODS.map((each) => (
            <a key={each} href={`?days=${each}&by=${split}`} aria-current={each === period}>
              {usage.days(each)}
            </a>
          ))}
        </Segments>
        <a className="button small" href={`${DASHBOARD_API}/usage.csv?days=${period}`} download>
          {usage.export}
        </a>
      </Toolbar>
      {byService.length === 0 ? (
        <Empty title={usage.emptyTitle} lead={usage.empty}>
          <a className="button" href={dashboardPath(language, '/keys')}>
            {usage.toKeys}
          </a>
        </Empty>
      ) : (
        <>
          <section className="card">
            <Toolbar>
              <h2>{usage.daily}</h2>
              <Segments label={usage.splitBy}>
                {(['service', 'key'] as const).map((each) => (
                  <a key={each} href={`?days=${period}&by=${each}`} aria-current={each === split}>
                    {usage[each]}
                  </a>
                ))}
              </Segments>
            </Toolbar>
            <DailyChart
              language={language}
              days={days}
              {...(keysDaily ? withRestJoined(byKey, keysDaily, usage.otherKeys) : { series: byService, rows: daily })}
            />
          </section>
          <div className={styles.pair}>
            <Breakdown language={language} title={usage.byService} series={byService} />
            <Breakdown language={language} title={usage.byKey} series={byKey} />
          </div>
        </>
      )}
    </div>
  );
}

export async function UsagePage({ language, ...props }: InLanguage & PageProps): Promise<ReactNode> {
  const visit = await requireSignIn(language, props, 'usage');
  return (
    <Shell visit={visit} page="usage">
      <Usage visit={visit} />
    </Shell>
  );
}
