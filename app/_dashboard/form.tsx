'use client';

import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from 'react';
import styles from './form.module.css';
import { describeFailure } from './send';
import { type InLanguage, TEXT } from './text';
import { useHydrated } from './use-hydrated';

interface FormProps extends InLanguage {
  label: string;
  isDangerous?: boolean;
  /** It may return a message that says that it worked, which also empties the form. */
  onSubmit: (value: (name: string) => string, data: FormData) => Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

export function Form({ language, label, isDangerous, onSubmit, onCancel, children }: FormProps): ReactNode {
  const isHydrated = useHydrated();
  const [state, setState] = useState<{ isBusy?: boolean; error?: string; success?: string }>({});
  const alert = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    // A dialog on a phone is taller than the screen.
    if (state.error) alert.current?.scrollIntoView({ block: 'nearest' });
  }, [state]);
  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (state.isBusy) return;
    const form = event.currentTarget;
    const data = new FormData(form);
    setState({ isBusy: true });
    try {
      const success = await onSubmit((name) => String(data.get(name) ?? ''), data);
      if (typeof success === 'string') form.reset();
      setState(typeof success === 'string' ? { success } : {});
    } catch (error) {
      setState({ error: describeFailure(error, language) });
    }
  }
  return (
    <form method="post" className={styles.form} onSubmit={submit}>
      {children}
      {state.error && (
        <p ref={alert} role="alert" className={`notice error ${styles.failure}`}>
          {state.error}
        </p>
      )}
      {state.success && (
        <p role="status" className="notice good">
          {state.success}
        </p>
      )}
      <div className={styles.buttons}>
        {onCancel && (
          <button type="button" className="button" onClick={onCancel}>
            {TEXT[language].cancel}
          </button>
        )}
        {/* A busy button is not disabled, since that would lose the keyboard's place. */}
        <button
          type="submit"
          className={`button ${isDangerous ? styles.danger : 'primary'}`}
          disabled={!isHydrated}
          aria-busy={state.isBusy}
        >
          {label}
        </button>
      </div>
    </form>
  );
}

/** Loads a page afresh. It never resolves, so that the form stays busy until that page is there. */
export function leaveFor(path: string): Promise<never> {
  location.assign(path);
  return new Promise(() => {});
}
