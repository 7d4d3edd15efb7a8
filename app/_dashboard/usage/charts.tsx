import type { ReactNode } from 'react';
import { type DailyCalls, totalsBy } from '@/lib/accounts/usage';
import { getOrCreate, minBy } from '@/lib/collections';
import { Fold, Scroller } from '../parts';
import { dayFormat, type InLanguage, TEXT } from '../text';
import { Bar } from './allowance';
import styles from './usage.module.css';

export interface Series {
  id: string;
  label: string;
  colour: string;
  calls: number;
}

const GRID_LINES = [4, 3, 2, 1, 0];

/** The least step of 1, 2 or 5 times a power of ten, four of which reach the tallest bar. */
function gridStep(tallest: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(tallest / 4)));
  return power * ([1, 2, 5].find((factor) => factor * power * 4 >= tallest) ?? 10);
}

function Swatch({ colour }: { colour: string }): ReactNode {
  return <i className={styles.swatch} style={{ background: colour }} />;
}

export function DailyChart({
  language,
  days,
  series,
  rows,
}: InLanguage & { days: string[]; series: Series[]; rows: DailyCalls[] }): ReactNode {
  const { usage, calls, locale } = TEXT[language];
  const { format: number } = new Intl.NumberFormat(locale);
  const { format: compact } = new Intl.NumberFormat(locale, { notation: 'compact' });
  const [short, long] = [dayFormat(language, { month: 'short', day: 'numeric' }), dayFormat(language)];
  const totals = totalsBy(rows, 'day');
  const cells = new Map<string, Map<string, number>>();
  for (const row of rows) {
    const day = getOrCreate(cells, row.day, () => new Map<string, number>());
    day.set(row.series, (day.get(row.series) ?? 0) + row.calls);
  }
  const [busiest = '', most = 0] = minBy(totals, ([, total]) => -total) ?? [];
  const step = gridStep(most);
  const labelEvery = Math.ceil(days.length / 4);
  const summary = usage.chart(calls(series.reduce((sum, each) => sum + each.calls, 0)), long(busiest), calls(most));
  return (
    <>
      <div className={styles.chart} role="img" aria-label={summary}>
        <div className={styles.axis}>
          {GRID_LINES.map((line) => (
            <span key={line}>{compact(line * step)}</span>
          ))}
        </div>
        <div className={styles.plot}>
          {days.map((day, at) => {
            const parts = series.flatMap((each) => {
              const count = cells.get(day)?.get(each.id);
              return count ? { ...each, calls: count } : [];
            });
            return (
              <div key={day} className={styles.day} data-late={at >= days.length / 2}>
                {parts.map(({ id, colour, calls }) => (
                  <i key={id} style={{ height: `${((25 * calls) / step).toFixed(2)}%`, background: colour }} />
                ))}
                {(days.length - 1 - at) % labelEvery === 0 && <span className={styles.tick}>{short(day)}</span>}
                {parts.length > 0 && (
                  <div className={styles.tip}>
                    <strong>{long(day)}</strong>
                    {parts.map(({ id, colour, label, calls }) => (
                      <div key={id}>
                        <Swatch colour={colour} />
                        <span>{label}</span>
                        {number(calls)}
                      </div>
                    ))}
                  </div>
                )}
              </div>
            );
          })}
        </div>
      </div>
      <ul className={styles.legend}>
        {series.map(({ id, label, colour }) => (
          <li key={id}>
            <Swatch colour={colour} />
            {label}
          </li>
        ))}
      </ul>
      <Fold summary={usage.asTable}>
        <Scroller label={usage.daily} className={styles.table}>
          <table>
            <thead>
              <tr>
                <th>{usage.day}</th>
                {series.map(({ id, label }) => (
                  <th key={id}>{label}</th>
                ))}
                <th>{usage.total}</th>
              </tr>
            </thead>
            <tbody>
              {[...totals].reverse().map(([day, total]) => (
                <tr key={day}>
                  <th scope="row">{long(day)}</th>
                  {series.map(({ id }) => (
                    <td key={id}>{number(cells.get(day)?.get(id) ?? 0)}</td>
                  ))}
                  <td>{number(total)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      </Fold>
    </>
  );
}

export function Breakdown({ language, title, series }: InLanguage & { title: string; series: Series[] }): ReactNode {
  const most = Math.max(...series.map(({ calls }) => calls));
  return (
    <section className={`card ${styles.breakdown}`}>
      <h2>{title}</h2>
      <ul>
        {series
          .toSorted((a, b) => b.calls - a.calls)
          .map(({ id, label, colour, calls }) => (
            <li key={id}>
              <span>{label}</span>
              <strong>{TEXT[language].number(calls)}</strong>
              <Bar share={calls / most} colour={colour} />
            </li>
          ))}
      </ul>
    </section>
  );
}
