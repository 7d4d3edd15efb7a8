// The site's own pages hold no key. Their calls are counted under rows of the keys' table that no key can reach,
// since the hash of each is its id.
import { PLANS, type Plan } from './plans';

export interface SiteKey {
  id: string;
  /** In place of its account's. */
  plan?: Plan;
}

/** Spreadsheets have a minute of their own, so that a long one does not leave its map without tiles. */
export const SITE_KINDS = ['site', 'batch'] as const;

export function siteKeyOf(account: string, kind: (typeof SITE_KINDS)[number]): SiteKey {
  return { id: `${kind}_${account}` };
}

// A migration makes these two.
export const LOOPBACK_KEY: SiteKey = { id: 'site_loopback' };

export function demoKey(callsPerMonth: number): SiteKey {
  return { id: 'site_demo', plan: { callsPerMinute: PLANS.dev.callsPerMinute, callsPerMonth } };
}
