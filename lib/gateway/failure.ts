import { randomUUID } from 'node:crypto';
import { isDatabaseOutage } from '@/lib/db/outage';
import { ApiError, ERROR_STATUS } from '@/lib/errors';
import { log } from '@/lib/log';
import { type HeaderMap, jsonResponse } from './http';

interface Site {
  siteUrl: string;
}

/** A failure on our side is logged by its request id. If it was unforeseen, the caller learns only that it happened. */
export function asApiError(error: unknown, requestId: string): ApiError {
  const fields = { request_id: requestId };
  if (error instanceof ApiError) {
    const { code, message: reason } = error;
    if (ERROR_STATUS[code] >= 500) log('warn', 'a request could not be served', { ...fields, code, reason });
    return error;
  }
  if (isDatabaseOutage(error)) {
    log('error', 'the database is unavailable', { ...fields, error });
    return new ApiError('service_unavailable', 'the database is unavailable', 1);
  }
  log('error', 'a request failed', { ...fields, error });
  return new ApiError('upstream_error', 'a backend failed; the server’s log has the cause');
}

export function errorResponse({ siteUrl }: Site, error: ApiError, headers: HeaderMap = {}): Response {
  const { code, message, retryAfter } = error;
  const requestId = headers['x-request-id'] ?? randomUUID();
  const body = { error: message, code, request_id: requestId, docs: `${siteUrl}/docs/errors#${code}` };
  const retry: HeaderMap = retryAfter === undefined ? {} : { 'retry-after': String(retryAfter) };
  return jsonResponse(body, ERROR_STATUS[code], { ...headers, ...retry, 'x-request-id': requestId });
}

/** For a failure outside the pipeline, which has given it no request id. */
export function failureResponse(site: Site, error: unknown): Response {
  const requestId = randomUUID();
  return errorResponse(site, asApiError(error, requestId), { 'x-request-id': requestId });
}
