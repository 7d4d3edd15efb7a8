'use client';

import { type MouseEvent, type ReactNode, useEffect, useState } from 'react';
import type { Language } from '@/lib/docs/pages';

const TEXT = {
  en: { idle: 'Copy', copied: 'Copied', failed: 'Select it to copy' },
  fr: { idle: 'Copier', copied: 'Copié', failed: 'Sélectionnez pour copier' },
};

/** The older way, which needs no secure origin. Returns whether it worked. */
function copyBySelecting(text: string, button: HTMLElement): boolean {
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
  field.style.cssText = 'position: fixed; top: 0; left: 0; opacity: 0';
  // Nothing outside a modal dialog can be selected.
  (button.closest('dialog') ?? document.body).append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand('copy');
  field.remove();
  button.focus({ preventScroll: true });
  return isCopied;
}

export function CopyButton({ text, language }: { text: string; language: Language }): ReactNode {
  const [state, setState] = useState<'idle' | 'copied' | 'failed'>('idle');
  useEffect(() => {
    const timer = state === 'idle' ? undefined : setTimeout(setState, 2_000, 'idle');
    return () => clearTimeout(timer);
  }, [state]);
  async function copy({ currentTarget }: MouseEvent<HTMLButtonElement>): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setState('copied');
    } catch {
      // A page served over plain HTTP has no clipboard.
      setState(copyBySelecting(text, currentTarget) ? 'copied' : 'failed');
    }
  }
  return (
    <button type="button" className="button small copy" aria-live="polite" onClick={copy}>
      {TEXT[language][state]}
    </button>
  );
}
