import { hash } from 'node:crypto';
import { type Gateway, otherMethod } from './gateway';
import { respond } from './http';

/** A public JSON document, which clients may cache and revalidate. */
export function documentResponse(gateway: Gateway, request: Request, document: object): Response {
  if (request.method !== 'GET' && request.method !== 'HEAD') return otherMethod(gateway, request, ['GET']);
  const body = JSON.stringify(document, null, 2);
  const headers = { etag: `"${hash('sha256', body, 'base64url')}"`, 'cache-control': 'public, max-age=300' };
  if (request.headers.get('if-none-match')?.includes(headers.etag)) return respond(null, 304, headers);
  return respond(body, 200, { ...headers, 'content-type': 'application/json' });
}
