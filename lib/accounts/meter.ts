import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { getOrCreate } from '@/lib/collections';
import type { Database } from '@/lib/db/connection';
import { ApiError } from '@/lib/errors';
import { log } from '@/lib/log';
import { Count } from './count';
import type { Scope } from './key-settings';
import { fetchKey, saveTallies } from './ledger';
import { endOfMonth, firstOfMonth, MINUTE_MS, minuteOf, secondsLeftInMinute, secondsLeftInMonth } from './periods';
import { PLANS, type Plan, type PlanId } from './plans';
import type { SiteKey } from './site-keys';
import { hashKey, KEY_PATTERN } from './tokens';

/** A key in use, with its counts as this process knows them. */
export interface Caller {
  id: string;
  account: string;
  planId: PlanId;
  plan: Plan;
  scopes: Scope[];
  origins: string[];
  minute: Count;
  /** Shared by all the keys of its account. */
  month: Count;
  key: string | SiteKey;
  readAt: number;
  /** Admitted here since its counts were last saved and read back. */
  unsynced: number;
  syncing?: Promise<void>;
}

interface Tally {
  caller: Caller;
  service: string;
  minute: number;
  calls: number;
}

/** A revoked key stops within this time, and a crash loses no more than this much counting. */
const SYNC_MS = 500;
const LAST_SAVE_TRIES = 6;
/** A busy key syncs in the background each time that it has used this share of its minute. */
const SYNC_SHARE = 0.02;
/** If it gets this far ahead of that, its calls wait. This bounds what each process can admit unseen. */
const UNSEEN_SHARE = 0.04;

const nameOf = (key: string | SiteKey): string => (typeof key === 'string' ? key : key.id);

/** Checks keys and counts their calls in memory, and keeps in step with other processes through the database. */
export class Meter {
  private readonly callers = new Map<string, Caller>();
  private readonly months = new Map<string, Count>();
  private readonly reads = new Map<string, Promise<Caller | undefined>>();
  private tallies = new Map<string, Tally>();
  /** A save that failed may have been committed, so it is sent again unchanged, before any other. */
  private sending: Tally[] = [];
  private readonly id = randomUUID();
  private saves = 0;
  private timer: NodeJS.Timeout | undefined;
  private saved: Promise<void> = Promise.resolve();
  private awaitedSave: Promise<void> | undefined;

  constructor(private readonly db: Database) {}

  identify(key: string | SiteKey): Caller | undefined | Promise<Caller | undefined> {
    const caller = this.callers.get(nameOf(key));
    // The id of a site key, sent as an API key, must not find it.
    if (caller && typeof caller.key === typeof key && Date.now() - caller.readAt < SYNC_MS) return caller;
    if (typeof key === 'string' && !KEY_PATTERN.test(key)) return undefined;
    const name = nameOf(key);
    return getOrCreate(this.reads, name, () => this.read(key).finally(() => this.reads.delete(name)));
  }

  /** Takes calls from the caller's limits, or refuses them all. They must then be billed or given back. */
  admit(caller: Caller, calls: number, now: number, outlastsAllowance = false): Promise<void> | undefined {
    this.checkLimits(caller, calls, now, outlastsAllowance);
    if (caller.unsynced + calls > caller.plan.callsPerMinute * UNSEEN_SHARE)
      return this.admitOnceSynced(caller, calls, now, outlastsAllowance);
    this.take(caller, calls, now);
    return undefined;
  }

  giveBack(caller: Caller, calls: number, admittedAt: number): void {
    this.take(caller, -calls, admittedAt);
  }

  bill(caller: Caller, service: string, calls: number, admittedAt: number): void {
    const minute = minuteOf(admittedAt);
    const name = `${caller.id} ${service} ${minute}`;
    getOrCreate(this.tallies, name, () => ({ caller, service, minute, calls: 0 })).calls += calls;
    this.flushSoon();
  }

  /** Saves what has been counted. If the database is away, the counts are kept and tried again. */
  flush(): Promise<void> {
    this.saved = this.saved.then(async () => {
      clearTimeout(this.timer);
      this.timer = undefined;
      try {
        await this.send();
        this.sending = [...this.tallies.values()];
        this.tallies = new Map();
        for (const tally of this.sending) markSaved(tally);
        await this.send();
      } catch (error) {
        log('warn', 'usage could not be saved yet', { error });
        this.flushSoon();
      }
    });
    return this.saved;
  }

  /** The last save. A database that is restarting gets a few seconds to come back. */
  async close(): Promise<void> {
    await this.flush();
    for (let tries = LAST_SAVE_TRIES; tries > 0 && this.unsavedCalls() > 0; tries--) await this.nextSave();
    const calls = this.unsavedCalls();
    if (calls > 0) log('error', 'usage was lost, since the database is away', { calls });
  }

  /** Resolves once the calls billed so far have had their turn to be saved. */
  nextSave(): Promise<void> {
    this.awaitedSave ??= sleep(SYNC_MS).then(() => {
      this.awaitedSave = undefined;
      return this.flush();
    });
    return this.awaitedSave;
  }

  private checkLimits({ plan, minute, month }: Caller, calls: number, now: number, outlastsAllowance: boolean): void {
    const { callsPerMinute, callsPerMonth } = plan;
    if (month.callsIn(endOfMonth(now)) + calls > callsPerMonth && !outlastsAllowance) {
      const message = `this account's allowance of ${callsPerMonth.toLocaleString('en-CA')} calls a month does not cover this request`;
      throw new ApiError('quota_exceeded', message, secondsLeftInMonth(now));
    }
    if (minute.callsIn(minuteOf(now)) + calls > callsPerMinute) {
      const message = `this key is limited to ${callsPerMinute.toLocaleString('en-CA')} calls a minute`;
      throw new ApiError('rate_limited', message, secondsLeftInMinute(now));
    }
  }

  private async admitOnceSynced(caller: Caller, calls: number, now: number, outlastsAllowance: boolean): Promise<void> {
    do {
      await this.sync(caller);
      this.checkLimits(caller, calls, now, outlastsAllowance);
    } while (caller.unsynced > 0 && caller.unsynced + calls > caller.plan.callsPerMinute * UNSEEN_SHARE);
    this.take(caller, calls, now);
  }

  private take(caller: Caller, calls: number, now: number): void {
    caller.minute.add(minuteOf(now), calls);
    caller.month.add(endOfMonth(now), calls);
    caller.unsynced += calls;
    if (caller.unsynced >= caller.plan.callsPerMinute * SYNC_SHARE) void this.sync(caller);
  }

  /** Saves the caller's counts and reads them back. A slow database costs exactness, never the service. */
  private sync(caller: Caller): Promise<void> {
    // The calls that were admitted in this turn are billed by the next.
    caller.syncing ??= nextTurn().then(async () => {
      const { unsynced, key } = caller;
      const exchange = (unsynced > 0 ? this.flush() : Promise.resolve()).then(() => this.read(key));
      await Promise.race([exchange.catch(() => {}), sleep(SYNC_MS, undefined, { ref: false })]);
      caller.unsynced -= unsynced;
      caller.syncing = undefined;
    });
    return caller.syncing;
  }

  private async read(key: string | SiteKey): Promise<Caller | undefined> {
    const readAt = Date.now();
    const isSite = typeof key !== 'string';
    const [row] = await fetchKey(this.db, isSite ? key.id : hashKey(key), firstOfMonth(readAt));
    if (!row) return void this.callers.delete(nameOf(key));
    const { id, account, plan: planId, scopes, origins } = row;
    const settings = { planId, plan: (isSite && key.plan) || PLANS[planId], scopes, origins, readAt };
    const caller = getOrCreate(this.callers, nameOf(key), () => {
      const month = getOrCreate(this.months, account, () => new Count());
      return { id, account, key, minute: new Count(), month, unsynced: 0, ...settings };
    });
    caller.minute.learn(row.minute, row.minuteCalls);
    caller.month.learn(endOfMonth(readAt), row.monthCalls);
    return Object.assign(caller, settings);
  }

  private async send(): Promise<void> {
    const { sending } = this;
    if (sending.length === 0) return;
    await saveTallies(
      this.db,
      sending.map(({ caller }) => caller.id),
      sending.map(({ service }) => service),
      sending.map(({ minute }) => minute),
      sending.map(({ calls }) => calls),
      this.id,
      this.saves + 1,
    );
    this.saves++;
    this.sending = [];
  }

  private unsavedCalls(): number {
    return [...this.sending, ...this.tallies.values()].reduce((sum, { calls }) => sum + calls, 0);
  }

  private flushSoon(): void {
    this.timer ??= setTimeout(() => this.flush(), SYNC_MS).unref();
  }
}

function markSaved({ caller, minute, calls }: Tally): void {
  caller.minute.markSaved(minute, calls);
  caller.month.markSaved(endOfMonth(minute * MINUTE_MS), calls);
}
