'use client';

import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useListbox } from '@/app/components/use-listbox';
import { SITE_TEXT } from '@/content/interface/site';
import type { Language } from '@/lib/docs/pages';
import type { SearchHit } from '@/lib/docs/search';

const NO_HITS: SearchHit[] = [];

function isShortcut({ key, metaKey, ctrlKey, target }: KeyboardEvent): boolean {
  if (metaKey || ctrlKey) return key === 'k';
  return key === '/' && !(target instanceof HTMLElement && target.matches('input, textarea, select'));
}

export function SearchDialog({ language }: { language: Language }): ReactNode {
  const text = SITE_TEXT[language].search;
  const dialog = useRef<HTMLDialogElement>(null);
  const [query, setQuery] = useState('');
  const [found, setFound] = useState<SearchHit[] | 'failed'>();
  const hits = Array.isArray(found) ? found : NO_HITS;
  const listbox = useListbox(
    hits,
    ({ url }) => {
      dialog.current?.close();
      location.assign(url);
    },
    0,
  );

  useEffect(() => {
    function open(event: KeyboardEvent): void {
      if (!isShortcut(event)) return;
      event.preventDefault();
      dialog.current?.showModal();
    }
    addEventListener('keydown', open);
    return () => removeEventListener('keydown', open);
  }, []);

  useEffect(() => {
    if (!query.trim()) return setFound(undefined);
    let isCurrent = true;
    import('@/lib/docs/search')
      .then(({ searchManual }) => searchManual(query, language, 10))
      .catch(() => 'failed' as const)
      .then((result) => isCurrent && setFound(result));
    return () => {
      isCurrent = false;
    };
  }, [query, language]);

  return (
    <>
      <button
        type="button"
        className="search-button needs-scripts"
        aria-keyshortcuts="/ Control+K Meta+K"
        onClick={() => dialog.current?.showModal()}
      >
        <svg
          width="16"
          height="16"
          viewBox="0 0 16 16"
          fill="none"
          stroke="currentColor"
          strokeWidth="1.7"
          aria-hidden="true"
        >
          <circle cx="6.8" cy="6.8" r="5" />
          <path d="m10.5 10.5 4 4" />
        </svg>
        <span>{text.open}</span>
      </button>
      <dialog ref={dialog} className="search-dialog" aria-label={text.label} closedby="any">
        <form method="dialog">
          <input
            {...listbox.input}
            aria-label={text.label}
            placeholder={text.label}
            maxLength={200}
            value={query}
            onChange={(event) => setQuery(event.target.value)}
            onKeyDownCapture={(event) => event.key === 'Enter' && event.preventDefault()}
          />
          <button type="submit" className="button small">
            {text.close}
          </button>
        </form>
        <div {...listbox.list(text.results)} className="options">
          {hits.map(({ url, page, heading, excerpt }, index) => (
            <div key={url} {...listbox.option(index)}>
              <strong>{heading ? `${page} › ${heading}` : page}</strong>
              <span className="quiet">{excerpt}</span>
            </div>
          ))}
        </div>
        <p role="status" className="quiet">
          {found === 'failed' ? text.failed : found ? hits.length === 0 && text.nothing : text.hint}
        </p>
      </dialog>
    </>
  );
}
