import type { Database } from '@/lib/db/connection';
import type { AccountSettings } from './settings';

/** Where people's accounts are kept, and on what terms. */
export interface Directory {
  db: Database;
  settings: AccountSettings;
}

export const COOKIE_PREFIX = 'unmap';

export function hasSessionCookie(headers: Headers): boolean {
  return headers.get('cookie')?.includes(`${COOKIE_PREFIX}.session_token=`) ?? false;
}
