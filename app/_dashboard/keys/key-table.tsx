import type { ReactNode } from 'react';
import type { KeySummary } from '@/lib/accounts/keys';
import type { PageLanguage } from '@/lib/accounts/links';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/accounts/periods';
import { Moment } from '../moment';
import { Badge } from '../parts';
import { type InLanguage, TEXT } from '../text';
import { useHydrated } from '../use-hydrated';
import styles from './keys.module.css';

export type KeyAction = 'edit' | 'rotate' | 'revoke';

interface TableProps extends InLanguage {
  label: string;
  keys: KeySummary[];
  now: number;
  onAction?: (action: KeyAction, key: KeySummary) => void;
}

/** A use is known only to its minute, so one that seems a minute old may have just happened. */
function ago(elapsed: number, language: PageLanguage): string {
  const { locale, keys } = TEXT[language];
  if (elapsed < 2 * MINUTE_MS) return keys.justNow;
  const [unit, size] =
    elapsed < HOUR_MS
      ? (['minute', MINUTE_MS] as const)
      : elapsed < DAY_MS
        ? (['hour', HOUR_MS] as const)
        : (['day', DAY_MS] as const);
  return new Intl.RelativeTimeFormat(locale).format(-Math.floor(elapsed / size), unit);
}

function KeyRow({
  language,
  subject,
  now,
  onAction,
}: Omit<TableProps, 'keys' | 'label'> & { subject: KeySummary }): ReactNode {
  const { keys: text, services, calls } = TEXT[language];
  const { id, name, kind, ending, state, scopes, origins, expiresAt, lastUsedAt, callsThisMonth } = subject;
  const actions: KeyAction[] = state === 'active' ? ['edit', 'rotate', 'revoke'] : ['revoke'];
  const isHydrated = useHydrated();
  return (
    <tr>
      <th scope="row">
        {name || id}{' '}
        <Badge tone={kind === 'live' ? 'good' : 'water'}>{kind === 'live' ? text.kinds.live : text.kinds.test}</Badge>{' '}
        {state !== 'active' && <Badge tone={state === 'rotated' ? 'warning' : 'plain'}>{text.states[state]}</Badge>}
        <small>
          <code className={styles.hint}>
            um_{kind}_…{ending}
          </code>
        </small>
      </th>
      <td data-label={text.access}>
        <div>
          {scopes.map((scope) => services[scope]).join(', ') || text.allServices}
          <small>{origins.join(', ') || text.anyOrigin}</small>
          {expiresAt && onAction && (
            <small>
              {text.until} <Moment at={expiresAt} language={language} />
            </small>
          )}
        </div>
      </td>
      <td data-label={text.lastUsed}>
        {lastUsedAt ? (
          <time dateTime={lastUsedAt.toISOString()}>{ago(now - lastUsedAt.getTime(), language)}</time>
        ) : (
          text.never
        )}
      </td>
      <td data-label={text.thisMonth}>{calls(callsThisMonth)}</td>
      {onAction && (
        <td className={styles.actions}>
          {actions.map((action) => (
            <button
              key={action}
              type="button"
              className="button small"
              disabled={!isHydrated}
              aria-label={`${text[action]} ${name || id} …${ending}`}
              onClick={() => onAction(action, subject)}
            >
              {text[action]}
            </button>
          ))}
        </td>
      )}
    </tr>
  );
}

export function KeyTable({ label, keys, ...row }: TableProps): ReactNode {
  const text = TEXT[row.language].keys;
  return (
    <div className={`card ${styles.keys}`}>
      <table aria-label={label}>
        <thead>
          <tr>
            <th>{text.key}</th>
            <th>{text.access}</th>
            <th>{text.lastUsed}</th>
            <th>{text.thisMonth}</th>
            {row.onAction && (
              <th>
                <span className="visually-hidden">{text.actions}</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {keys.map((key) => (
            <KeyRow key={key.id} subject={key} {...row} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
