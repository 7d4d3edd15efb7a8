import { type DashboardText, en } from '@/content/dashboard/en';
import { fr } from '@/content/dashboard/fr';
import type { PageLanguage } from '@/lib/accounts/links';

export const TEXT: Record<PageLanguage, DashboardText> = { en, fr };

export interface InLanguage {
  language: PageLanguage;
}

/** Rounded down, so that nothing reads as 100% before it is. */
export function percent(share: number, language: PageLanguage): string {
  return (Math.floor(share * 100 + 1e-9) / 100).toLocaleString(TEXT[language].locale, { style: 'percent' });
}

export function dayFormat(
  language: PageLanguage,
  options: Intl.DateTimeFormatOptions = { dateStyle: 'long' },
): (day: Date | string) => string {
  const { format } = new Intl.DateTimeFormat(TEXT[language].locale, { ...options, timeZone: 'UTC' });
  // French writes the first of a month as an ordinal.
  return (day) => format(new Date(day)).replace(/^1(?=\s)/, language === 'fr' ? '1er' : '1');
}
