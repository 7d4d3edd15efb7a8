import type { ServerResponse } from 'node:http';
import { isLogged, log } from '@/lib/log';
import type { Admission } from './admission';
import { type TrafficReport, tellSupervisor } from './messages';

const REPORT_MS = 1_000;

/** A worker's account of its requests. A route is a name or a template, never the path that a caller wrote. */
export class Traffic {
  private readonly logsEach = isLogged('debug');
  private requests: TrafficReport['requests'] = [];
  private reportedShed = 0;

  /** The supervisor keeps the metrics, so that they outlive a worker and can be read while one is stuck. */
  constructor(
    private readonly admission: Admission,
    private readonly hasMetrics: boolean,
  ) {
    if (hasMetrics) setInterval(() => this.report(), REPORT_MS).unref();
  }

  /** `reply` is missing if Next answered. */
  record(route: string, { req, statusCode }: ServerResponse, ms: number, reply: Response | undefined): void {
    const status = reply?.status ?? statusCode;
    if (this.hasMetrics) this.requests.push([route, status, ms]);
    if (!this.logsEach) return;
    const id = reply?.headers.get('x-request-id') ?? undefined;
    log('debug', 'request', { request_id: id, method: req.method, route, status, ms: Number(ms.toFixed(2)) });
  }

  private report(): void {
    const { shed, underWay } = this.admission;
    const news = { requests: this.requests, shed: shed - this.reportedShed };
    this.requests = [];
    this.reportedShed = shed;
    void tellSupervisor({ type: 'traffic', ...news, underWay, memory: process.memoryUsage.rss() });
  }
}
