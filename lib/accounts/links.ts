export type PageLanguage = 'en' | 'fr';

/** Where the dashboard's pages send their forms. */
export const DASHBOARD_API = '/dashboard-api';

/** A page of the dashboard, such as `/keys`. */
export function dashboardPath(language: PageLanguage, page = ''): string {
  return `${language === 'fr' ? '/fr' : ''}/dashboard${page}`;
}

export function invitationLink(siteUrl: string, language: PageLanguage, token: string): string {
  return `${siteUrl}${dashboardPath(language, '/sign-up')}?invitation=${token}`;
}

export function resetLink(siteUrl: string, language: PageLanguage, token: string): string {
  return `${siteUrl}${dashboardPath(language, '/reset-password')}?token=${token}`;
}

/** The path, if it stays on this site. Browsers read `//host` and `/\host` as another one. */
export function pathOnThisSite(path: string | undefined): string | undefined {
  const base = 'http://site.invalid';
  if (!path?.startsWith('/') || !URL.canParse(path, base)) return undefined;
  const { origin, pathname, search, hash } = new URL(path, base);
  return origin === base && !pathname.startsWith('//') ? pathname + search + hash : undefined;
}
