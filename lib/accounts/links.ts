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
