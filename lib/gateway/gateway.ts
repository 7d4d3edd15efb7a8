import { randomUUID } from 'node:crypto';
import { type Caller, type Meter, secondsLeftInMinute, secondsLeftInMonth } from '@/lib/accounts/meter';
import { ApiError, ERROR_STATUS, messageOf } from '@/lib/errors';
import type { Arguments, Context, Operation, Outcome, Service } from '@/lib/operations/operation';
import { escapePath, PATHS } from '@/lib/well-known';
import { type HeaderMap, jsonResponse, preflight } from './http';

/** The deployment, as the envelopes see it. */
export interface Gateway {
  meter: Meter;
  context: () => Promise<Context>;
  siteUrl: string;
  apiUrl: string;
  isLoopback: boolean;
}

/** One authenticated request. */
export interface Call {
  /** The headers that its response must carry. */
  headers: () => HeaderMap;
  /** Runs an operation and bills the request to its service. Every failure is an ApiError. */
  run: (operation: Operation, args: Arguments, names?: Record<string, string>) => Promise<Outcome>;
}

/** Anything unforeseen is logged by its request id, and the caller learns only that it happened. */
export function asApiError(error: unknown, requestId: string): ApiError {
  if (error instanceof ApiError) return error;
  console.error(`Request ${requestId} failed: ${error instanceof TypeError ? error.stack : messageOf(error)}`);
  return new ApiError('upstream_error', 'a backend failed; the server’s log has the cause');
}

export function errorResponse(gateway: Gateway, error: ApiError, headers: HeaderMap = {}): Response {
  const { code, message, retryAfter } = error;
  const requestId = headers['x-request-id'] ?? randomUUID();
  const body = { error: message, code, request_id: requestId, docs: `${gateway.siteUrl}/docs/errors#${code}` };
  const retry: HeaderMap = retryAfter === undefined ? {} : { 'retry-after': String(retryAfter) };
  return jsonResponse(body, ERROR_STATUS[code], { ...headers, ...retry, 'x-request-id': requestId });
}

export function keyFromHeaders({ headers }: Request): string | undefined {
  return /^bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? (headers.get('x-api-key') || undefined);
}

function limitHeaders({ plan, minuteCalls, monthCalls }: Caller, now: number): HeaderMap {
  const { callsPerMinute, callsPerMonth } = plan;
  if (callsPerMinute === Infinity) return {};
  const minute = `"minute";r=${Math.max(0, callsPerMinute - minuteCalls)};t=${secondsLeftInMinute(now)}`;
  const month = `"month";r=${Math.max(0, callsPerMonth - monthCalls)};t=${secondsLeftInMonth(now)}`;
  return {
    'ratelimit-policy': `"minute";q=${callsPerMinute};w=60, "month";q=${callsPerMonth}`,
    ratelimit: `${minute}, ${month}`,
  };
}

function unauthorized(gateway: Gateway, request: Request, key: string | undefined, headers: HeaderMap): Response {
  const message = key
    ? 'this API key is unknown or has been revoked'
    : 'an API key is required: send it as "Authorization: Bearer <key>"';
  // RFC 9728 has clients discard metadata about any other URL, so each path has its own.
  const metadata = `${gateway.apiUrl}${PATHS.protectedResource}${escapePath(new URL(request.url).pathname)}`;
  const challenge = `Bearer resource_metadata="${metadata}", realm="unmap"${key ? ', error="invalid_token"' : ''}`;
  return errorResponse(gateway, new ApiError('unauthorized', message), { ...headers, 'www-authenticate': challenge });
}

/** The pipeline that every envelope goes through: key, limits, run, meter. */
export async function metered(
  gateway: Gateway,
  request: Request,
  key: string | undefined,
  answer: (call: Call) => Promise<Response>,
): Promise<Response> {
  const { meter } = gateway;
  const now = Date.now();
  const requestId = randomUUID();
  let caller: Caller | undefined;
  let service: Service | 'other' = 'other';
  let calls = 0;
  const headers = (): HeaderMap => ({ 'x-request-id': requestId, ...(caller && limitHeaders(caller, now)) });

  try {
    const known = key ? await meter.identify(key) : undefined;
    if (!known) return unauthorized(gateway, request, key, headers());
    caller = known;
    meter.admit(known, 1, now);
    calls = 1;
    const run: Call['run'] = async (operation, args, names) => {
      try {
        const work = operation.prepare(args, names);
        if (work.calls > 1) {
          // The one call is given back first, so that a batch that is refused costs nothing.
          meter.admit(known, -1, now);
          calls = 0;
          meter.admit(known, work.calls, now);
          calls = work.calls;
        }
        service = operation.service;
        return await work.run(await gateway.context(), key);
      } catch (error) {
        throw asApiError(error, requestId);
      }
    };
    return await answer({ headers, run });
  } catch (error) {
    return errorResponse(gateway, asApiError(error, requestId), headers());
  } finally {
    if (caller && calls > 0) meter.bill(caller, service, calls, now);
  }
}

/** The answer to a preflight, or to a method that the path does not take. */
export function otherMethod(gateway: Gateway, request: Request, allowed: string[]): Response {
  if (request.method === 'OPTIONS') return preflight(request);
  const error = new ApiError('method_not_allowed', `this path takes ${allowed.join(' or ')}`);
  return errorResponse(gateway, error, { allow: allowed.join(', ') });
}
