import type { ReactNode } from 'react';
import styles from './parts.module.css';

export type Tone = 'plain' | 'good' | 'warning' | 'bad' | 'water';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}

export function Empty({ title, lead, children }: { title: string; lead: string; children: ReactNode }): ReactNode {
  return (
    <section className={styles.empty}>
      <h2>{title}</h2>
      <p className="quiet">{lead}</p>
      {children}
    </section>
  );
}

/** A box that may scroll, so the keyboard must be able to reach it. */
export function Scroller({
  label,
  className = '',
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari does not focus a scrolling box by itself
    <section className={`${styles.scroller} ${className}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function Fold({
  summary,
  isOpen,
  children,
}: {
  summary: string;
  isOpen?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details className={styles.fold} open={isOpen}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

/** A row of links or buttons, of which one is current. */
export function Segments({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className={styles.segments} aria-label={label}>
      {children}
    </fieldset>
  );
}

export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.toolbar}>{children}</div>;
}
