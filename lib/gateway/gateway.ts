import { randomUUID } from 'node:crypto';
import type { Caller, Meter } from '@/lib/accounts/meter';
import { allowsOrigin } from '@/lib/accounts/origins';
import { secondsLeftInMinute, secondsLeftInMonth } from '@/lib/accounts/periods';
import type { SiteKey } from '@/lib/accounts/site-keys';
import { ApiError } from '@/lib/errors';
import type { Arguments, Context, Outcome, Task } from '@/lib/operations/operation';
import { escapePath, PATHS } from '@/lib/well-known';
import { asApiError, errorResponse } from './failure';
import { claimedOrigin, type HeaderMap, preflight } from './http';

/** The deployment, as the envelopes see it. */
export interface Gateway {
  meter: Meter;
  context: () => Promise<Context>;
  siteUrl: string;
  apiUrl: string;
  isLoopback: boolean;
  trustedProxies: number;
}

/** An API key, or what the site's own pages are counted under. */
export type Credential = string | SiteKey | undefined;

/** One authenticated request. */
export interface Call {
  /** The headers that its response must carry. */
  headers: () => HeaderMap;
  /** Runs an operation and bills the request to its service. Every failure is an ApiError. */
  run: (operation: Task, args: Arguments, names?: Record<string, string>) => Promise<Outcome>;
}

export function keyFromHeaders({ headers }: Request): string | undefined {
  return /^bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? (headers.get('x-api-key') || undefined);
}

function limitHeaders({ plan, minute: thisMinute, month: thisMonth }: Caller, now: number): HeaderMap {
  const { callsPerMinute, callsPerMonth } = plan;
  if (callsPerMinute === Infinity) return {};
  const minute = `"minute";r=${Math.max(0, callsPerMinute - thisMinute.calls)};t=${secondsLeftInMinute(now)}`;
  const month = `"month";r=${Math.max(0, callsPerMonth - thisMonth.calls)};t=${secondsLeftInMonth(now)}`;
  return {
    'ratelimit-policy': `"minute";q=${callsPerMinute};w=60, "month";q=${callsPerMonth}`,
    ratelimit: `${minute}, ${month}`,
  };
}

function unauthorized(gateway: Gateway, request: Request, key: Credential, headers: HeaderMap): Response {
  const message = key
    ? 'this API key is unknown, has expired or has been revoked'
    : 'an API key is required: send it as "Authorization: Bearer <key>"';
  // RFC 9728 has clients discard metadata about any other URL, so each path has its own.
  const metadata = `${gateway.apiUrl}${PATHS.protectedResource}${escapePath(new URL(request.url).pathname)}`;
  const challenge = `Bearer resource_metadata="${metadata}", realm="unmap"${key ? ', error="invalid_token"' : ''}`;
  return errorResponse(gateway, new ApiError('unauthorized', message), { ...headers, 'www-authenticate': challenge });
}

function checkOrigin({ origins }: Caller, request: Request): void {
  if (origins.length === 0) return;
  const origin = claimedOrigin(request.headers);
  if (origin && allowsOrigin(origins, origin)) return;
  const cause = origin ? `${origin} is not one of them` : 'this request has no Origin or Referer header';
  throw new ApiError('forbidden', `this API key is restricted to certain origins, and ${cause}`);
}

function checkScope({ scopes }: Caller, { service }: Task): void {
  if (scopes.length === 0 || service === 'other' || scopes.includes(service)) return;
  throw new ApiError(
    'forbidden',
    `this API key may not use the ${service} service; its scopes are ${scopes.join(', ')}`,
  );
}

/** The pipeline that every envelope goes through: key, limits, run, meter. */
export async function metered(
  gateway: Gateway,
  request: Request,
  key: Credential,
  answer: (call: Call) => Promise<Response>,
  outlastsAllowance = false,
): Promise<Response> {
  const { meter } = gateway;
  const now = Date.now();
  const requestId = randomUUID();
  let caller: Caller | undefined;
  let isUnbilled = false;
  let failure: ApiError | undefined;
  const headers = (): HeaderMap => ({ 'x-request-id': requestId, ...(caller && limitHeaders(caller, now)) });

  try {
    const known = key ? await meter.identify(key) : undefined;
    if (!known) return unauthorized(gateway, request, key, headers());
    // Before it is counted, so that another site cannot spend the allowance of a key that it has copied.
    checkOrigin(known, request);
    caller = known;
    const held = meter.admit(known, 1, now, outlastsAllowance);
    if (held) await held;
    isUnbilled = true;
    const run: Call['run'] = async (operation, args, names) => {
      try {
        checkScope(known, operation);
        const work = operation.prepare(args, names);
        isUnbilled = false;
        if (work.calls > 1) {
          // The one call is given back first, so that a batch that is refused costs nothing.
          meter.giveBack(known, 1, now);
          await meter.admit(known, work.calls, now);
        }
        // Before the work, which may be long, so that other processes learn of it sooner.
        meter.bill(known, operation.service, Math.max(1, work.calls), now);
        return await work.run(await gateway.context(), typeof key === 'string' ? key : undefined, known);
      } catch (error) {
        failure = asApiError(error, requestId);
        throw failure;
      }
    };
    return await answer({ headers, run });
  } catch (error) {
    // An operation's failure has been logged already.
    return errorResponse(gateway, failure && error === failure ? failure : asApiError(error, requestId), headers());
  } finally {
    if (caller && isUnbilled) meter.bill(caller, 'other', 1, now);
  }
}

/** The answer to a preflight, or to a method that the path does not take. */
export function otherMethod(gateway: Gateway, request: Request, allowed: string[]): Response {
  if (request.method === 'OPTIONS') return preflight(request);
  const error = new ApiError('method_not_allowed', `this path takes ${allowed.join(' or ')}`);
  return errorResponse(gateway, error, { allow: allowed.join(', ') });
}
