export const ERROR_STATUS = {
  bad_request: 400,
  invalid_location: 400,
  too_many_locations: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  payload_too_large: 413,
  outside_coverage: 422,
  no_route: 422,
  rate_limited: 429,
  quota_exceeded: 429,
  upstream_error: 502,
  service_unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A refusal whose message is written for the caller, and is the same in every envelope. */
export class ApiError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Seconds after which the same request may succeed. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

/** A problem that the operator can fix. The command prints its message without a stack trace. */
export class OperatorError extends Error {}

export function newerFormat(path: string, found: number, known: number): OperatorError {
  return new OperatorError(
    `${path} was made by a newer release of unmap: its format is ${found}, and this release reads ${known}. Upgrade unmap to open it.`,
  );
}

/** Drizzle's own error quotes the query with its parameters; its cause says what went wrong. */
export function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError && !error.message) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause && !(error instanceof OperatorError) ? rootCause(error.cause) : error;
}

export function messageOf(error: unknown): string {
  const cause = rootCause(error);
  if (!(cause instanceof Error)) return String(cause);
  // Postgres may name the cause, such as a full disk, only in its hint.
  return 'hint' in cause && typeof cause.hint === 'string' ? `${cause.message}. ${cause.hint}` : cause.message;
}

/** The `code` of a system or Postgres error. */
export function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'code' in error && typeof error.code === 'string' ? error.code : codeOf(error.cause);
}
