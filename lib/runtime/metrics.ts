import { createServer, type Server } from 'node:http';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { freeBytes } from '@/lib/db/free-space';
import { VERSION } from '@/lib/version';
import { within } from './deadline';
import type { Supervised } from './supervised';

const SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];
/** Prometheus gives up on a scrape after ten seconds, and the other metrics matter most when a part is stuck. */
const PROBE_MS = 2_000;

interface Watched {
  dataDir: string;
  router: Supervised | undefined;
  workers: Supervised[];
  /** Each rejects if its part cannot answer. */
  probes: Record<string, () => Promise<unknown>>;
}

function watchTraffic(registers: Registry[], workers: Supervised[]): void {
  const requests = new Counter({
    name: 'unmap_requests_total',
    help: 'Requests answered',
    labelNames: ['route', 'status'],
    registers,
  });
  const durations = new Histogram({
    name: 'unmap_request_duration_seconds',
    help: 'From the arrival of a request until its answer is ready',
    labelNames: ['route'],
    buckets: SECONDS,
    registers,
  });
  const shed = new Counter({ name: 'unmap_requests_shed_total', help: 'Requests refused for overload', registers });
  const byWorker = { labelNames: ['worker'], registers };
  const underWay = new Gauge({ name: 'unmap_requests_under_way', help: 'Requests being worked on', ...byWorker });
  const memory = new Gauge({ name: 'unmap_worker_memory_bytes', help: 'Resident memory', ...byWorker });
  workers.forEach((supervised, worker) => {
    supervised.on('message', (report) => {
      if (report.type !== 'traffic') return;
      for (const [route, status, ms] of report.requests) {
        requests.inc({ route, status });
        durations.observe({ route }, ms / 1000);
      }
      shed.inc(report.shed);
      underWay.set({ worker }, report.underWay);
      memory.set({ worker }, report.memory);
    });
  });
}

function watchParts(registers: Registry[], { dataDir, router, workers, probes }: Watched): void {
  new Gauge({ name: 'unmap_info', help: 'The release', labelNames: ['version'], registers }).labels(VERSION).set(1);
  const deaths = new Counter({
    name: 'unmap_restarts_total',
    help: 'Processes that died or failed to start',
    labelNames: ['process'],
    registers,
  });
  for (const child of router ? [router, ...workers] : workers) {
    deaths.inc({ process: child.name }, 0);
    child.on('down', () => deaths.inc({ process: child.name }));
  }
  new Gauge({
    name: 'unmap_up',
    help: 'Whether a part answers',
    labelNames: ['part'],
    registers,
    async collect() {
      const asked = Object.entries(probes).map(async ([part, probe]) => {
        const [{ status }] = await Promise.allSettled([within(PROBE_MS, probe())]);
        this.set({ part }, status === 'fulfilled' ? 1 : 0);
      });
      await Promise.all(asked);
    },
  });
  new Gauge({
    name: 'unmap_data_folder_free_bytes',
    help: 'Space left on the disk of UNMAP_DATA_DIR',
    registers,
    collect() {
      this.set(freeBytes(dataDir));
    },
  });
}

/** The supervisor's server of Prometheus metrics. It is never on the public port. */
export function createMetricsServer(watched: Watched): Server {
  const registry = new Registry();
  watchTraffic([registry], watched.workers);
  watchParts([registry], watched);
  return createServer((request, response) => {
    if (request.url?.split('?')[0] !== '/metrics') return void response.writeHead(404).end();
    registry.metrics().then(
      (text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text),
      () => response.writeHead(500).end(),
    );
  });
}
