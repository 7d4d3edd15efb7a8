'use client';

import { usePathname, useSearchParams } from 'next/navigation';
import { type ReactNode, useSyncExternalStore } from 'react';
import { useDark } from '@/app/components/use-dark';
import { SITE_TEXT } from '@/content/interface/site';
import { type Language, localPath, otherLanguage, PLAYGROUND, PRICING, splitLanguage } from '@/lib/docs/pages';

interface Props {
  language: Language;
}

export function SiteLinks({ language }: Props): ReactNode {
  const text = SITE_TEXT[language];
  const { path } = splitLanguage(usePathname());
  const links = {
    '/docs': text.docs,
    [PLAYGROUND.path]: PLAYGROUND.title[language],
    [PRICING.path]: PRICING.title[language],
    '/dashboard': text.dashboard,
  };
  return (
    <nav className="site-links" aria-label={text.site}>
      {Object.entries(links).map(([to, name]) => (
        <a key={to} href={localPath(to, language)} aria-current={`${path}/`.startsWith(`${to}/`) || undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

function onHashChange(changed: () => void): () => void {
  addEventListener('hashchange', changed);
  return () => removeEventListener('hashchange', changed);
}

export function LanguageSwitch({ language }: Props): ReactNode {
  const other = otherLanguage(language);
  // Two slashes in front would name another host.
  const path = splitLanguage(usePathname()).path.replace(/^[/\\]+/, '/');
  const query = useSearchParams().toString();
  const hash = useSyncExternalStore(
    onHashChange,
    () => location.hash,
    () => '',
  );
  return (
    <a className="language" href={localPath(path, other) + (query && `?${query}`) + hash} lang={other} hrefLang={other}>
      {SITE_TEXT[language].otherLanguage}
    </a>
  );
}

export function ThemeSwitch({ language }: Props): ReactNode {
  const isDark = useDark();
  function toggle(): void {
    const theme = isDark ? 'light' : 'dark';
    document.documentElement.dataset.theme = theme;
    localStorage.setItem('theme', theme);
  }
  return (
    <button
      type="button"
      className="icon-button needs-scripts"
      aria-label={SITE_TEXT[language].darkTheme}
      aria-pressed={isDark}
      onClick={toggle}
    >
      <svg width="18" height="18" viewBox="0 0 18 18" aria-hidden="true">
        <circle cx="9" cy="9" r="7.2" fill="none" stroke="currentColor" strokeWidth="1.6" />
        <path d="M9 2a7 7 0 0 1 0 14z" fill="currentColor" />
      </svg>
    </button>
  );
}
