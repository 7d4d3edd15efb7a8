'use client';

import type { ReactNode } from 'react';
import { type InLanguage, TEXT } from './text';

export function Broken({ language }: InLanguage): ReactNode {
  const { broken, failures, retry } = TEXT[language];
  return (
    <main id="main" className="page">
      <h1>{broken}</h1>
      <p role="alert" className="notice error">
        {failures.failed}
      </p>
      <button type="button" className="button" onClick={() => location.reload()}>
        {retry}
      </button>
    </main>
  );
}
