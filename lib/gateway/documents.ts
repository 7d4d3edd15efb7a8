import { hash } from 'node:crypto';
import { coverageOf } from '@/lib/db/coverage';
import { failureResponse } from './failure';
import { type Gateway, otherMethod } from './gateway';
import { type HeaderMap, isHeld, respond } from './http';

/** Text that anyone may read, cache and revalidate. */
export interface PublicDocument {
  body: string;
  mediaType: string;
  etag: string;
  /** In seconds. */
  maxAge: number;
}

/** An object is written as JSON. */
export function publicDocument(content: string | object, mediaType = 'application/json', maxAge = 300): PublicDocument {
  const body = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
  return { body, mediaType, etag: `"${hash('sha256', body, 'base64url')}"`, maxAge };
}

export function documentResponse(
  gateway: Gateway,
  request: Request,
  { body, mediaType, etag, maxAge }: PublicDocument,
  extraHeaders: HeaderMap = {},
): Response {
  if (request.method !== 'GET' && request.method !== 'HEAD') return otherMethod(gateway, request, ['GET']);
  const headers = { etag, 'cache-control': `public, max-age=${maxAge}`, ...extraHeaders };
  if (isHeld(request, etag)) return respond(null, 304, headers);
  return respond(body, 200, { ...headers, 'content-type': mediaType });
}

export async function coverageResponse(gateway: Gateway, request: Request): Promise<Response> {
  try {
    const { catalog } = await gateway.context();
    // An import shows at once.
    const coverage = { country: 'CA', datasets: catalog.datasets.map(coverageOf) };
    return documentResponse(gateway, request, publicDocument(coverage, 'application/json', 0));
  } catch (error) {
    return failureResponse(gateway, error);
  }
}
