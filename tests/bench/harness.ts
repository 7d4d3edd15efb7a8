import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { processTree } from '../support/processes';

/** One kept-alive connection, with far less overhead of its own than fetch. */
export function connection(target) {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  return ({ path, body, headers = {} }) =>
    new Promise((resolve, reject) => {
      const text = body && JSON.stringify(body);
      const sent = text
        ? { ...headers, 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) }
        : headers;
      request({ ...target, path, agent, method: text ? 'POST' : 'GET', headers: sent }, (response) => {
        const chunks = [];
        response.on('data', (chunk) => chunks.push(chunk));
        response.on('end', () =>
          resolve({
            status: response.statusCode,
            text: response.headers['content-encoding'] ? '' : Buffer.concat(chunks).toString(),
          }),
        );
      })
        .on('error', reject)
        .end(text);
    });
}

/** Milliseconds of CPU used so far by each thread under these processes. Linux only. */
function cpuByThread(roots) {
  const threads = new Map();
  for (const { pid } of roots.flatMap(processTree)) {
    for (const task of existsSync(`/proc/${pid}/task`) ? readdirSync(`/proc/${pid}/task`) : []) {
      threads.set(task, Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'), 10) / 1e6);
    }
  }
  return threads;
}

/** Sends each request once. The first part warms the server up, and the rest is timed. */
export async function measure(send, requests, roots, warmUpShare = 0.5) {
  const warmUp = Math.floor(requests.length * warmUpShare);
  for (const each of requests.slice(0, warmUp)) await send(each);
  const before = cpuByThread(roots);
  const times = [];
  for (const each of requests.slice(warmUp)) {
    const start = performance.now();
    const { status, text } = await send(each);
    times.push(performance.now() - start);
    // A pair of points with no route between them is an answer too, as are a point just over the border and an empty tile.
    if (status > 204 && !/no_route|outside_coverage|No path|unconnected|No suitable/.test(text))
      throw new Error(`${each.path}: ${status} ${text}`);
  }
  const cpu = [...cpuByThread(roots)].reduce((sum, [task, ms]) => sum + ms - (before.get(task) ?? 0), 0);
  times.sort((a, b) => a - b);
  return { median: times[times.length >> 1], p95: times[Math.floor(times.length * 0.95)], cpu: cpu / times.length };
}

export async function medianMs(work, runs = 7) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[runs >> 1].toFixed(0);
}

export function printTable(header, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(
    ['', line(header), line(header.map((_, at) => (at === 0 ? '---' : '--:'))), ...rows.map(line), ''].join('\n'),
  );
}
