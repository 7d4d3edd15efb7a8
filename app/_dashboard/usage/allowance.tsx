import type { ReactNode } from 'react';
import type { Allowance } from '@/lib/accounts/usage';
import { dayFormat, type InLanguage, percent, TEXT } from '../text';
import styles from './usage.module.css';

type AllowanceProps = InLanguage & { allowance: Allowance };

export function AllowanceWarning({
  language,
  allowance: { isLow, used, limit, remaining },
}: AllowanceProps): ReactNode {
  const { usage } = TEXT[language];
  if (!isLow) return null;
  if (remaining === 0)
    return (
      <p role="status" className="notice error">
        {usage.spent}
      </p>
    );
  return (
    <p role="status" className="notice warning">
      {usage.low(percent(used / limit, language), remaining)}
    </p>
  );
}

export function AllowanceCard({
  language,
  allowance: { used, limit, remaining, isLow, resetsAt },
}: AllowanceProps): ReactNode {
  const { usage, number } = TEXT[language];
  const isLimited = limit !== Infinity;
  return (
    <div className={`card ${styles.allowance}`}>
      <dl>
        <div>
          <dt>{usage.thisMonth}</dt>
          <dd>
            {number(used)} {isLimited && <small>{usage.of(limit)}</small>}
          </dd>
        </div>
        <div>
          <dt>{usage.remaining}</dt>
          <dd>{isLimited ? number(remaining) : usage.noLimit}</dd>
        </div>
        <div>
          <dt>{usage.resets}</dt>
          <dd>{dayFormat(language, { month: 'long', day: 'numeric' })(resetsAt)}</dd>
        </div>
      </dl>
      {isLimited && (
        <Bar
          share={used / limit}
          colour={remaining === 0 ? 'var(--accent)' : isLow ? 'var(--series-1)' : 'var(--series-0)'}
        />
      )}
    </div>
  );
}

/** It only draws a number that is written beside it. */
export function Bar({ share, colour }: { share: number; colour: string }): ReactNode {
  return (
    <div className={styles.bar}>
      {share > 0 && <div style={{ width: `${Math.min(1, share) * 100}%`, background: colour }} />}
    </div>
  );
}
