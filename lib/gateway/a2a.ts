import { RpcError } from './a2a-errors';
import { sendMessage } from './a2a-message';
import { type Call, type Gateway, keyFromHeaders, metered, otherMethod } from './gateway';
import { isObject, jsonResponse, parseJson, readBody, respond, splitUrl } from './http';

type Method = (call: Call, params: unknown) => object | Promise<object>;

function refusing(...error: ConstructorParameters<typeof RpcError>): Method {
  return () => {
    throw new RpcError(...error);
  };
}

const noTask = refusing('TASK_NOT_FOUND', 'Task not found: this agent answers at once and keeps no tasks');
const noPush = refusing('PUSH_NOTIFICATION_NOT_SUPPORTED', 'Push notifications are not supported');
const noStreams = refusing('UNSUPPORTED_OPERATION', 'Streaming is not supported; use SendMessage');

const METHODS = new Map<string, Method>(
  Object.entries({
    SendMessage: sendMessage,
    GetTask: noTask,
    CancelTask: noTask,
    ListTasks: () => ({ tasks: [], nextPageToken: '', pageSize: 50, totalSize: 0 }),
    CreateTaskPushNotificationConfig: noPush,
    GetTaskPushNotificationConfig: noPush,
    DeleteTaskPushNotificationConfig: noPush,
    ListTaskPushNotificationConfigs: noPush,
    SendStreamingMessage: noStreams,
    SubscribeToTask: noStreams,
    GetExtendedAgentCard: refusing('UNSUPPORTED_OPERATION', 'There is no extended Agent Card'),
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
  return METHODS.get(name) ?? refusing('METHOD_NOT_FOUND', 'Method not found');
}

async function answer(request: Request, call: Call): Promise<Response> {
  let id: string | number | null = null;
  try {
    if (!/^application\/(?:a2a\+)?json\b/i.test(request.headers.get('content-type') ?? 'application/json')) {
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
  return metered(gateway, keyFromHeaders(request), (call) => answer(request, call));
}
