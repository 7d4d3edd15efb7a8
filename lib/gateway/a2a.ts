import { isObject, parseJson } from '@/lib/json';
import { noPushNotifications, RpcError } from './a2a-errors';
import { sendMessage } from './a2a-message';
import { findTask, listTasks } from './a2a-tasks';
import { type Call, type Gateway, keyFromHeaders, metered, otherMethod } from './gateway';
import { jsonResponse, readBody, respond, splitUrl } from './http';

type Method = (call: Call, params: unknown) => object | Promise<object>;

const unsupported =
  (message: string): Method =>
  () => {
    throw new RpcError('UNSUPPORTED_OPERATION', message);
  };
const noPush: Method = () => {
  throw noPushNotifications();
};
const noStreams = unsupported('Streaming is not supported; use SendMessage');

const METHODS = new Map<string, Method>(
  Object.entries<Method>({
    SendMessage: sendMessage,
    GetTask: (_, params) => findTask(params),
    CancelTask: (_, params) => findTask(params),
    ListTasks: (_, params) => listTasks(params),
    CreateTaskPushNotificationConfig: noPush,
    GetTaskPushNotificationConfig: noPush,
    DeleteTaskPushNotificationConfig: noPush,
    ListTaskPushNotificationConfigs: noPush,
    SendStreamingMessage: noStreams,
    SubscribeToTask: noStreams,
    GetExtendedAgentCard: unsupported('There is no extended Agent Card'),
  }),
);

const VERSION_0_3_METHOD = /^(?:message|tasks|agent)\//;

function methodFor(request: Request, name: string): Method {
  const version = request.headers.get('a2a-version') || new URLSearchParams(splitUrl(request).query).get('A2A-Version');
  // To the letter, no version means 0.3. But 0.3 has none of these method names, and a plain curl should work.
  if ((version && !/^1\.0(?:\.\d+)?$/.test(version)) || VERSION_0_3_METHOD.test(name)) {
    throw new RpcError(
      'VERSION_NOT_SUPPORTED',
      'Only A2A 1.0 is supported: send "A2A-Version: 1.0" and call SendMessage',
    );
  }
  const method = METHODS.get(name);
  if (!method) throw new RpcError('METHOD_NOT_FOUND', 'Method not found: skills are called with SendMessage');
  return method;
}

async function answer(request: Request, call: Call): Promise<Response> {
  let id: string | number | null = null;
  try {
    if (!/^application\/(?:a2a\+)?json\s*(?:;|$)/i.test(request.headers.get('content-type') ?? 'application/json')) {
      throw new RpcError('CONTENT_TYPE_NOT_SUPPORTED', 'Content-Type must be application/json');
    }
    const body = parseJson(await readBody(request));
    if (body === undefined) throw new RpcError('PARSE_ERROR', 'The body is not JSON');
    if (!isObject(body))
      throw new RpcError('INVALID_REQUEST', 'The body must be one JSON-RPC request; batches are not supported');
    if (typeof body.id === 'string' || typeof body.id === 'number') id = body.id;
    if (body.jsonrpc !== '2.0' || typeof body.method !== 'string' || (id === null && body.id != null)) {
      throw new RpcError('INVALID_REQUEST', 'A request needs "jsonrpc": "2.0", a method, and a string or number id');
    }
    // Nobody would see a notification's answer.
    if (body.id === undefined) return respond(null, 204, call.headers());
    const result = await methodFor(request, body.method)(call, body.params);
    return jsonResponse({ jsonrpc: '2.0', id, result }, 200, call.headers());
  } catch (error) {
    if (!(error instanceof RpcError)) throw error;
    return jsonResponse({ jsonrpc: '2.0', id, error }, 200, call.headers());
  }
}

export function handleA2a(gateway: Gateway, request: Request): Response | Promise<Response> {
  if (request.method !== 'POST') return otherMethod(gateway, request, ['POST']);
  return metered(gateway, request, keyFromHeaders(request), (call) => answer(request, call));
}
