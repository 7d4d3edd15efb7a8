import type { ReactNode } from 'react';
import { latestEvents } from '@/lib/accounts/audit';
import { Moment } from '../moment';
import type { SignedInVisit } from '../page-props';
import { TEXT } from '../text';
import styles from './keys.module.css';

const AT_A_TIME = 20;

export async function AuditList({
  visit: { language, site, person, query },
}: {
  visit: SignedInVisit;
}): Promise<ReactNode> {
  const { audit } = TEXT[language];
  const before = /^\d{1,9}$/.test(query.before ?? '') ? Number(query.before) : undefined;
  const events = await latestEvents(site.db, person.account, AT_A_TIME + 1, before);
  const shown = events.slice(0, AT_A_TIME);
  return (
    <section id="activity" className={styles.audit}>
      <h2>{audit.title}</h2>
      <table>
        <thead>
          <tr>
            <th>{audit.who}</th>
            <th>{audit.what}</th>
            <th>{audit.when}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ id, at, actor, action, subject }) => (
            <tr key={id}>
              <td>{actor ?? audit.operator}</td>
              <td>
                {audit.actions[action]} <strong>{subject}</strong>
              </td>
              <td>
                <Moment at={at} language={language} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {events.length > AT_A_TIME && (
        <p>
          <a href={`?before=${shown.at(-1)?.id}#activity`}>{audit.older}</a>
        </p>
      )}
    </section>
  );
}
