import { type ReactNode, Suspense } from 'react';
import { dashboardPath } from '@/lib/accounts/links';
import type { SignedInVisit } from './page-props';
import { SignOutForm } from './people/forms';
import styles from './shell.module.css';
import { TEXT } from './text';

const SECTIONS = [
  { page: 'keys', icon: 'M11 13l9-9m-3 3l3 3m-6 0l2 2M12.5 16a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0z' },
  { page: 'usage', icon: 'M4 4v16h16M9 16v-4m4.5 4V7M18 16v-6' },
  { page: 'batch', icon: 'M4 5h16v14H4zm0 5h16M4 14.5h16M10 5v14' },
  { page: 'account', icon: 'M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0zM5 20c1-3.5 3.5-5 7-5s6 1.5 7 5' },
] as const;

interface ShellProps {
  visit: SignedInVisit;
  page: (typeof SECTIONS)[number]['page'];
  children: ReactNode;
}

/** Its links load whole pages, so that the batch page can ask before its results are left behind. */
export function Shell({ visit: { language, person }, page: current, children }: ShellProps): ReactNode {
  const text = TEXT[language];
  return (
    <div className={`page ${styles.shell}`}>
      <nav className={styles.side} aria-label={text.dashboard}>
        <ul>
          {SECTIONS.map(({ page, icon }) => (
            <li key={page}>
              <a href={dashboardPath(language, `/${page}`)} aria-current={page === current ? 'page' : undefined}>
                <svg viewBox="0 0 24 24" aria-hidden="true">
                  <path d={icon} />
                </svg>
                {text.tabs[page]}
              </a>
            </li>
          ))}
        </ul>
        <div className={styles.person}>
          <div>
            <strong title={person.email}>{person.email}</strong>
            <span className="quiet">{text.plan(person.plan)}</span>
          </div>
          <SignOutForm language={language} />
        </div>
      </nav>
      <main id="main" className={styles.main}>
        <header>
          <h1>{text.titles[current]}</h1>
          <p className="quiet">{text[current].lead}</p>
        </header>
        <Suspense
          fallback={
            <div role="status" className={styles.loading}>
              {text.loading}
            </div>
          }
        >
          {children}
        </Suspense>
      </main>
    </div>
  );
}
