import { type ChildProcess, fork } from 'node:child_process';
import { setPriority } from 'node:os';
import { packageFile } from '@/lib/package-files';
import { type Answer, failure, type Job } from './protocol';

export interface PoolOptions {
  size: number;
  /** Requests that may wait for an engine. One more is refused. */
  queueLength: number;
  /** From arrival to answer. */
  deadlineMs: number;
  /** Its engines give way to other processes. */
  isBackground: boolean;
}

interface Ticket {
  job: Job;
  crashes: number;
  settle: (answer: Answer) => void;
}

/** Engines beyond the first give their tile caches back after this long without work. */
const IDLE_MS = 300_000;

/** Valhalla processes, started as they are needed, behind a bounded queue. */
export class Pool {
  private folder: string | undefined;
  private readonly queue: Ticket[] = [];
  private readonly engines = new Map<ChildProcess, { ticket?: Ticket; idleTimer: NodeJS.Timeout }>();

  constructor(private readonly options: PoolOptions) {}

  get isBusy(): boolean {
    return [...this.engines.values()].some(({ ticket }) => ticket);
  }

  /** Moves to another graph. Requests under way start again on it, since the old one's files are about to go. */
  moveTo(folder: string | undefined): void {
    if (folder === this.folder) return;
    this.folder = folder;
    for (const [engine, { ticket }] of this.engines) {
      this.retire(engine);
      if (ticket) this.queue.unshift(ticket);
    }
    this.dispatch();
  }

  run(job: Job): Promise<Answer> {
    if (this.queue.length >= this.options.queueLength) return Promise.resolve(failure(503, 'The queue is full'));
    return new Promise((resolve) => {
      const deadline = setTimeout(() => this.expire(ticket), this.options.deadlineMs);
      const settle = (answer: Answer): void => {
        clearTimeout(deadline);
        resolve(answer);
      };
      const ticket: Ticket = { job, crashes: 0, settle };
      this.queue.push(ticket);
      this.dispatch();
    });
  }

  private dispatch(): void {
    for (let ticket = this.queue[0]; ticket; ticket = this.queue[0]) {
      if (this.folder) {
        const idle = [...this.engines].find(([, state]) => !state.ticket);
        const [engine, state] = idle ?? (this.engines.size < this.options.size ? this.startEngine(this.folder) : []);
        if (!engine || !state) return;
        state.ticket = ticket;
        engine.send(ticket.job);
      } else ticket.settle(failure(503, 'There is no graph'));
      this.queue.shift();
    }
  }

  private startEngine(folder: string): [ChildProcess, { ticket?: Ticket }] {
    // Valhalla keeps a tile cache for each thread that it has run on.
    const engine = fork(packageFile('dist', 'valhalla.js'), [folder], {
      env: { ...process.env, UV_THREADPOOL_SIZE: '1' },
      execArgv: [],
      serialization: 'advanced',
    });
    if (this.options.isBackground && engine.pid) setPriority(engine.pid, 19);
    const idleTimer = setTimeout(() => !state.ticket && this.engines.size > 1 && this.retire(engine), IDLE_MS);
    const state: { ticket?: Ticket; idleTimer: NodeJS.Timeout } = { idleTimer };
    const takeTicket = (): Ticket | undefined => {
      const ticket = this.engines.has(engine) ? state.ticket : undefined;
      state.ticket = undefined;
      return ticket;
    };
    engine.on('error', () => engine.kill('SIGKILL'));
    engine.on('message', (answer: Answer) => {
      takeTicket()?.settle(answer);
      idleTimer.refresh();
      this.dispatch();
    });
    engine.on('exit', () => {
      const ticket = takeTicket();
      this.retire(engine);
      // A request that kills two engines is the cause, not a bystander.
      if (ticket && ++ticket.crashes < 2) this.queue.unshift(ticket);
      else ticket?.settle(failure(500, 'Valhalla crashed'));
      this.dispatch();
    });
    this.engines.set(engine, state);
    return [engine, state];
  }

  private expire(ticket: Ticket): void {
    const [engine] = [...this.engines].find(([, state]) => state.ticket === ticket) ?? [];
    if (engine) this.retire(engine);
    else this.queue.splice(this.queue.indexOf(ticket), 1);
    const limit = `${this.options.deadlineMs / 1000} s`;
    ticket.settle(
      engine ? failure(504, `it was not done within the limit of ${limit}`) : failure(503, 'The queue is too slow'),
    );
    this.dispatch();
  }

  private retire(engine: ChildProcess): void {
    clearTimeout(this.engines.get(engine)?.idleTimer);
    this.engines.delete(engine);
    engine.kill('SIGKILL');
  }
}
