'use client';

import { useSyncExternalStore } from 'react';

const DARK = '(prefers-color-scheme: dark)';

function subscribe(changed: () => void): () => void {
  const [media, observer] = [matchMedia(DARK), new MutationObserver(changed)];
  media.addEventListener('change', changed);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => {
    media.removeEventListener('change', changed);
    observer.disconnect();
  };
}

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === 'dark' : matchMedia(DARK).matches;
}

/** Whether the page is dark, by the reader's choice or else by their system's. */
export function useDark(): boolean {
  return useSyncExternalStore(subscribe, isDark, () => false);
}
