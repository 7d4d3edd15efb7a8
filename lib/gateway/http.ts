import { FastResponse } from 'srvx/node';
import { ApiError } from '@/lib/errors';
import { jsonExcess } from '@/lib/json';

export type HeaderMap = Record<string, string>;

const LARGEST_BODY = 1024 * 1024;

const USUAL_HEADERS: HeaderMap = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers': 'Retry-After, RateLimit, RateLimit-Policy, X-Request-Id, WWW-Authenticate, ETag',
  // A reply quotes its caller, so a browser must never take it for a page.
  'x-content-type-options': 'nosniff',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
};

/** A FastResponse is a Response that builds no stream unless someone asks for one. */
export function respond(body: BodyInit | null, status: number, headers: HeaderMap): Response {
  return new FastResponse(body, { status, headers: { ...USUAL_HEADERS, ...headers } });
}

export function jsonResponse(body: unknown, status: number, headers: HeaderMap = {}): Response {
  return respond(JSON.stringify(body), status, {
    'content-type': 'application/json',
    'cache-control': 'no-store',
    ...headers,
  });
}

export function preflight(request: Request): Response {
  return respond(null, 204, {
    'access-control-allow-methods': 'GET, POST, OPTIONS',
    'access-control-allow-headers':
      request.headers.get('access-control-request-headers') ?? 'Authorization, X-API-Key, Content-Type',
    'access-control-max-age': '86400',
  });
}

/** Whether the client has this version already. A weak tag matches its strong form, as RFC 9110 asks. */
export function isHeld(request: Request, etag: string): boolean {
  const held = request.headers.get('if-none-match');
  return held !== null && (held === '*' || held.includes(etag.slice(etag.indexOf('"'))));
}

/** The client hung up, which is no failure of ours. */
const cutOff = (): ApiError => new ApiError('bad_request', 'the request body was cut off');

/** Nothing if it is larger. */
export async function readBytes(request: Request, largest: number): Promise<Buffer | undefined> {
  if (Number(request.headers.get('content-length')) > largest) return undefined;
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      size += chunk.length;
      if (size > largest) return undefined;
      chunks.push(chunk);
    }
  } catch {
    throw cutOff();
  }
  return Buffer.concat(chunks);
}

/** Text that is safe to parse as JSON. */
export async function readBody(request: Request, mostValues?: number): Promise<string> {
  const declared = request.headers.get('content-length');
  const isSmall = declared !== null && Number(declared) <= LARGEST_BODY;
  const text = isSmall
    ? await request.text().catch(() => Promise.reject(cutOff()))
    : (await readBytes(request, LARGEST_BODY))?.toString();
  const excess = text === undefined ? 'is larger than 1 MiB' : jsonExcess(text, mostValues);
  if (text === undefined || excess) throw new ApiError('payload_too_large', `the request body ${excess}`);
  return text;
}

/** The path and query of a request's URL, without the cost of parsing all of it. */
export function splitUrl({ url }: Request): { path: string; query: string } {
  const start = url.indexOf('/', url.indexOf('//') + 2);
  const mark = url.indexOf('?', start);
  const path = url.slice(start, mark < 0 ? undefined : mark);
  return {
    path: path.length > 1 && path.endsWith('/') ? path.slice(0, -1) : path,
    query: mark < 0 ? '' : url.slice(mark + 1),
  };
}

/** The origin of the page that made a request. Browsers leave `Origin` out of a GET to the page's own. */
export function claimedOrigin(headers: Headers): string | undefined {
  const referer = headers.get('referer');
  return headers.get('origin') ?? (referer && URL.canParse(referer) ? new URL(referer).origin : undefined);
}

/** For a reply that only the site's own pages may read. */
export function withoutCors(response: Response): Response {
  for (const name of [...response.headers.keys()])
    if (name.startsWith('access-control-')) response.headers.delete(name);
  return response;
}
