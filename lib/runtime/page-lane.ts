import { createServer, type IncomingMessage, type ServerResponse, request as send } from 'node:http';
import { duplexPair } from 'node:stream';
import { text } from 'node:stream/consumers';
import { LRUCache } from 'lru-cache';
import { isForMachines, siteHeaders } from '@/lib/docs/negotiate';
import { POLICY_HEADER, pageHeaders, withoutNonce } from '@/lib/docs/page-policy';
import { findPage, localPath, PLAYGROUND } from '@/lib/docs/pages';
import { otherMethod } from '@/lib/gateway/gateway';
import { splitUrl, withoutCors } from '@/lib/gateway/http';
import { payloadResponse } from '@/lib/gateway/payloads';
import { Payload } from '@/lib/maps/payload';
import { getDeployment } from './deployment';
import { type Handler, rest } from './handlers';

export type NodeHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

interface Rendered {
  page: Payload;
  /** The hashes of its inline scripts. */
  inline: string[];
}

/** Next follows the data on a clock of its own, so a copy made during an import may be a moment behind. */
const COPY_MS = 300_000;
const HTML = 'text/html; charset=utf-8';

/**
 * Serves the site's public pages. Next renders each once for each version of the data, and the copy is sent with
 * `Vary: Accept`, which Next would drop.
 */
export function createPageLane(toNext: NodeHandler): (request: Request) => Handler | undefined {
  const inner = createServer((request, response) =>
    toNext(request, response).catch((error) => response.destroy(error)),
  );

  async function render(path: string, headers: Record<string, string> = {}): Promise<Rendered> {
    const [near, far] = duplexPair();
    inner.emit('connection', Object.assign(far, { setTimeout: () => far }));
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      send({ path, headers, createConnection: () => near }, resolve)
        .on('error', reject)
        .end();
    });
    const body = await text(response);
    if (response.statusCode !== 200) throw new Error(`a page was answered with ${response.statusCode}`);
    const { html, inline } = withoutNonce(body, String(response.headers[POLICY_HEADER]));
    return { page: await Payload.of(Buffer.from(html)), inline };
  }

  const copies = new LRUCache<string, Rendered, string>({
    max: 200,
    ttl: COPY_MS,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => render(context),
  });

  return (request) => {
    const { path, query } = splitUrl(request);
    // No page takes another method, and Next fails on TRACE.
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return findPage(path) ? () => otherMethod(getDeployment(), request, ['GET']) : rest;
    if (request.headers.has('rsc')) return undefined;
    if (isForMachines(path, request.headers.get('accept')))
      return async () => (await import('./site')).siteDocument(request);
    const located = findPage(path);
    if (!located) return undefined;
    return async () => {
      const address = localPath(located.page.path, located.language);
      // The playground depends on who asks, and the language switch on the query.
      const isOwn = located.page === PLAYGROUND || query !== '';
      const deployment = getDeployment();
      const version = (await deployment.context().catch(() => undefined))?.catalog.version;
      const { 'accept-encoding': _, ...asked } = Object.fromEntries(request.headers);
      const { page, inline } = await (isOwn
        ? render(`${address}?${query}`, asked)
        : copies.forceFetch(`${version} ${address}`, { context: address }));
      const headers = {
        ...pageHeaders(deployment, inline),
        ...siteHeaders(deployment, located, false),
        'cache-control': isOwn ? 'private, no-cache' : 'public, no-cache',
      };
      return withoutCors(payloadResponse(request, page, HTML, headers));
    };
  };
}
