import type { PLAN_IDS } from '@/lib/db/schema/accounts';

export type PlanId = (typeof PLAN_IDS)[number];

export interface Plan {
  /** For each key. */
  callsPerMinute: number;
  /** For the whole account, by calendar month in UTC. */
  callsPerMonth: number;
}

export const PLANS: Record<PlanId, Plan> = {
  dev: { callsPerMinute: 1_000, callsPerMonth: 100_000 },
  pro: { callsPerMinute: 10_000, callsPerMonth: 5_000_000 },
  unlimited: { callsPerMinute: Infinity, callsPerMonth: Infinity },
};

/** The share of a month's allowance at which its owner is warned. */
export const WARNING_SHARE = 0.8;
