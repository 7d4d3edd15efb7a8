import { hash, randomUUID } from 'node:crypto';
import { coverageOf } from '@/lib/db/coverage';
import { asApiError, errorResponse, type Gateway, otherMethod } from './gateway';
import { respond } from './http';

/** A public JSON document, which clients may cache and revalidate. */
export function documentResponse(gateway: Gateway, request: Request, document: object, maxAge = 300): Response {
  if (request.method !== 'GET' && request.method !== 'HEAD') return otherMethod(gateway, request, ['GET']);
  const body = JSON.stringify(document, null, 2);
  const headers = { etag: `"${hash('sha256', body, 'base64url')}"`, 'cache-control': `public, max-age=${maxAge}` };
  if (request.headers.get('if-none-match')?.includes(headers.etag)) return respond(null, 304, headers);
  return respond(body, 200, { ...headers, 'content-type': 'application/json' });
}

export async function coverageResponse(gateway: Gateway, request: Request): Promise<Response> {
  try {
    const { catalog } = await gateway.context();
    // An import shows at once.
    return documentResponse(gateway, request, { country: 'CA', datasets: catalog.datasets.map(coverageOf) }, 0);
  } catch (error) {
    const requestId = randomUUID();
    return errorResponse(gateway, asApiError(error, requestId), { 'x-request-id': requestId });
  }
}
