import { z } from 'zod';

const ERRORS = {
  PARSE_ERROR: -32700,
  INVALID_REQUEST: -32600,
  METHOD_NOT_FOUND: -32601,
  INVALID_PARAMS: -32602,
  TASK_NOT_FOUND: -32001,
  PUSH_NOTIFICATION_NOT_SUPPORTED: -32003,
  UNSUPPORTED_OPERATION: -32004,
  CONTENT_TYPE_NOT_SUPPORTED: -32005,
  VERSION_NOT_SUPPORTED: -32009,
};

/** A JSON-RPC error, in the form that A2A 1.0 gives it. */
export class RpcError extends Error {
  constructor(
    private readonly reason: keyof typeof ERRORS,
    message: string,
    private readonly fieldViolations?: { field: string; description: string }[],
  ) {
    super(message);
  }

  toJSON(): object {
    const { reason, fieldViolations } = this;
    const data: object[] = [
      { '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason, domain: 'a2a-protocol.org' },
    ];
    if (fieldViolations) data.push({ '@type': 'type.googleapis.com/google.rpc.BadRequest', fieldViolations });
    return { code: ERRORS[reason], message: this.message, data };
  }
}

export const noSuchTask = (): RpcError =>
  new RpcError('TASK_NOT_FOUND', 'Task not found: this agent answers at once and keeps no tasks');

export const noPushNotifications = (): RpcError =>
  new RpcError('PUSH_NOTIFICATION_NOT_SUPPORTED', 'Push notifications are not supported');

export function readParams<Params>(schema: z.ZodType<Params>, params: unknown): Params {
  const parsed = schema.safeParse(params ?? {});
  if (parsed.success) return parsed.data;
  const violations = parsed.error.issues
    .slice(0, 10)
    .map(({ path, message }) => ({ field: z.core.toDotPath(path) || 'params', description: message }));
  throw new RpcError(
    'INVALID_PARAMS',
    `Invalid params: ${violations[0]?.field}: ${violations[0]?.description}`,
    violations,
  );
}
