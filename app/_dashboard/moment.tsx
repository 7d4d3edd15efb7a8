'use client';

import type { ReactNode } from 'react';
import { type InLanguage, TEXT } from './text';
import { useHydrated } from './use-hydrated';

/** In the reader's time zone, which the server does not know. */
export function Moment({ at, language }: InLanguage & { at: Date }): ReactNode {
  const text = useHydrated()
    ? at.toLocaleString(TEXT[language].locale, { dateStyle: 'medium', timeStyle: 'short' })
    : `${at.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  return <time dateTime={at.toISOString()}>{text}</time>;
}
