import { getOrCreate } from '@/lib/collections';
import type { Database } from '@/lib/db/connection';
import { ApiError, messageOf } from '@/lib/errors';
import { firstOfMonth, hashKey, KEY_PATTERN } from './keys';
import { fetchKey, saveTallies } from './ledger';
import { PLANS, type Plan } from './plans';

/** A key in use, with its counts as this process knows them. */
export interface Caller {
  id: string;
  plan: Plan;
  /** The minute that `minuteCalls` is for, counted from 1970. */
  minute: number;
  minuteCalls: number;
  monthCalls: number;
  /** Admitted here and not yet in the database. */
  unsaved: number;
  /** Admitted here since the counts were last read. */
  sinceRead: number;
  readAt: number;
}

interface Tally {
  caller: Caller;
  service: string;
  minute: number;
  calls: number;
}

/** A revoked key stops within this time, and a crash loses no more than this much counting. */
const SYNC_MS = 500;
/** A busy key syncs sooner, so that each other process lags by no more than this share of its limit. */
const SYNC_SHARE = 0.02;
const MINUTE_MS = 60_000;

export function secondsLeftInMinute(now: number): number {
  return Math.ceil((MINUTE_MS - (now % MINUTE_MS)) / 1000);
}

export function secondsLeftInMonth(now: number): number {
  const date = new Date(now);
  return Math.ceil((Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1) - now) / 1000);
}

/** Checks keys and counts their calls in memory, and keeps in step with other processes through the database. */
export class Meter {
  private readonly callers = new Map<string, Caller>();
  private readonly reads = new Map<string, Promise<Caller | undefined>>();
  private tallies = new Map<string, Tally>();
  private timer: NodeJS.Timeout | undefined;
  /** Saves and reads take turns, so that a call is never counted both as saved and as unsaved. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly db: Database) {}

  identify(key: string): Caller | undefined | Promise<Caller | undefined> {
    const caller = this.callers.get(key);
    if (!caller || Date.now() - caller.readAt >= SYNC_MS) return KEY_PATTERN.test(key) ? this.refresh(key) : undefined;
    if (caller.sinceRead >= caller.plan.callsPerMinute * SYNC_SHARE) {
      caller.sinceRead = 0;
      void this.flush();
      this.refresh(key).catch(() => {});
    }
    return caller;
  }

  /** Takes calls from the caller's limits, or refuses them all. They must then be billed. */
  admit(caller: Caller, calls: number, now: number): void {
    const { callsPerMinute, callsPerMonth } = caller.plan;
    const minute = Math.floor(now / MINUTE_MS);
    if (minute > caller.minute) Object.assign(caller, { minute, minuteCalls: 0 });
    if (caller.monthCalls + calls > callsPerMonth) {
      const message = `this account's allowance of ${callsPerMonth.toLocaleString('en-CA')} calls a month does not cover this request`;
      throw new ApiError('quota_exceeded', message, secondsLeftInMonth(now));
    }
    if (caller.minuteCalls + calls > callsPerMinute) {
      const message = `this key is limited to ${callsPerMinute.toLocaleString('en-CA')} calls a minute`;
      throw new ApiError('rate_limited', message, secondsLeftInMinute(now));
    }
    caller.minuteCalls += calls;
    caller.monthCalls += calls;
    caller.unsaved += calls;
    caller.sinceRead += calls;
  }

  bill(caller: Caller, service: string, calls: number, admittedAt: number): void {
    this.tally({ caller, service, minute: Math.floor(admittedAt / MINUTE_MS), calls });
  }

  /** Saves what has been counted. If the database is away, the counts are kept and tried again. */
  flush(): Promise<void> {
    return this.inTurn(async () => {
      clearTimeout(this.timer);
      this.timer = undefined;
      const saving = [...this.tallies.values()];
      this.tallies = new Map();
      if (saving.length === 0) return;
      try {
        await saveTallies(
          this.db,
          saving.map(({ caller }) => caller.id),
          saving.map(({ service }) => service),
          saving.map(({ minute }) => minute),
          saving.map(({ calls }) => calls),
        );
        for (const { caller, calls } of saving) caller.unsaved -= calls;
      } catch (error) {
        console.error(`Usage could not be saved yet: ${messageOf(error)}`);
        for (const tally of saving) this.tally(tally);
      }
    });
  }

  private refresh(key: string): Promise<Caller | undefined> {
    return getOrCreate(this.reads, key, () => this.inTurn(() => this.read(key)).finally(() => this.reads.delete(key)));
  }

  private async read(key: string): Promise<Caller | undefined> {
    const readAt = Date.now();
    const [row] = await fetchKey(this.db, hashKey(key), firstOfMonth(readAt));
    if (!row) return void this.callers.delete(key);
    const counts = { minute: 0, minuteCalls: 0, monthCalls: 0, unsaved: 0, sinceRead: 0 };
    const caller = getOrCreate(this.callers, key, () => ({ id: row.id, plan: PLANS[row.plan], readAt, ...counts }));
    if (row.minute > caller.minute) Object.assign(caller, { minute: row.minute, minuteCalls: 0 });
    if (row.minute === caller.minute)
      caller.minuteCalls = Math.max(caller.minuteCalls, row.minuteCalls + caller.unsaved);
    return Object.assign(caller, { plan: PLANS[row.plan], monthCalls: row.monthCalls + caller.unsaved, readAt });
  }

  private tally({ caller, service, minute, calls }: Tally): void {
    getOrCreate(this.tallies, `${caller.id} ${service} ${minute}`, () => ({
      caller,
      service,
      minute,
      calls: 0,
    })).calls += calls;
    this.timer ??= setTimeout(() => this.flush(), SYNC_MS).unref();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }
}
