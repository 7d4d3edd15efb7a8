import { unescape as percentDecode } from 'node:querystring';
import { gunzipSync } from 'node:zlib';
import Negotiator from 'negotiator';
import { ApiError } from '@/lib/errors';
import { findAsset } from '@/lib/maps/assets';
import type { Payload } from '@/lib/maps/payload';
import { errorResponse } from './failure';
import { type Gateway, otherMethod } from './gateway';
import { type HeaderMap, isHeld, respond, splitUrl } from './http';

/** Sends bytes that a client may cache and revalidate. */
export function payloadResponse(request: Request, { gzipped, etag }: Payload, type: string, more: HeaderMap): Response {
  const headers = { ...more, etag, vary: more.vary ? `${more.vary}, Accept-Encoding` : 'Accept-Encoding' };
  if (!gzipped) return respond(null, 204, headers);
  if (isHeld(request, etag)) return respond(null, 304, headers);
  const accepted = new Negotiator({ headers: { 'accept-encoding': request.headers.get('accept-encoding') ?? '' } });
  if (!accepted.encoding(['gzip'])) return respond(gunzipSync(gzipped), 200, { ...headers, 'content-type': type });
  return respond(gzipped, 200, { ...headers, 'content-type': type, 'content-encoding': 'gzip' });
}

/** Fonts, sprites and MapLibre itself. They need no key. */
export async function handleMapAsset(
  gateway: Gateway,
  request: Request,
  path = splitUrl(request).path,
): Promise<Response> {
  if (request.method !== 'GET' && request.method !== 'HEAD') return otherMethod(gateway, request, ['GET']);
  const asset = await findAsset(percentDecode(path));
  if (!asset) return errorResponse(gateway, new ApiError('not_found', 'there is no such file'));
  return payloadResponse(request, asset.payload, asset.type, {
    'cache-control': 'public, max-age=86400',
    // A worker obeys the policy of its own script, and MapLibre's fetches whichever tiles its page names.
    'content-security-policy': "frame-ancestors 'none'",
  });
}
