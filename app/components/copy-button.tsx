'use client';

import { type ReactNode, useEffect, useState } from 'react';
import type { Language } from '@/lib/docs/pages';

const TEXT = {
  en: { idle: 'Copy', copied: 'Copied', failed: 'Select it to copy' },
  fr: { idle: 'Copier', copied: 'Copié', failed: 'Sélectionnez pour copier' },
};

export function CopyButton({ text, language }: { text: string; language: Language }): ReactNode {
  const [state, setState] = useState<'idle' | 'copied' | 'failed'>('idle');
  useEffect(() => {
    const timer = state === 'idle' ? undefined : setTimeout(setState, 2_000, 'idle');
    return () => clearTimeout(timer);
  }, [state]);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setState('copied');
    } catch {
      // A page served over plain HTTP has no clipboard.
      setState('failed');
    }
  }
  return (
    <button type="button" className="button small copy" aria-live="polite" onClick={copy}>
      {TEXT[language][state]}
    </button>
  );
}
