import { unescape as percentDecode } from 'node:querystring';
import { ApiError } from '@/lib/errors';
import { isObject, MOST_VALUES, parseJson } from '@/lib/json';
import { Payload } from '@/lib/maps/payload';
import type { Arguments, Operation } from '@/lib/operations/operation';
import { OPERATIONS } from '@/lib/operations/table';
import { errorResponse } from './failure';
import { type Call, type Credential, type Gateway, keyFromHeaders, metered, otherMethod } from './gateway';
import { jsonResponse, readBody, splitUrl } from './http';
import { payloadResponse } from './payloads';

interface Route {
  operation: Operation;
  pattern: RegExp;
  /** Each argument, with its name in REST. */
  parameters: [argument: string, parameter: string][];
}

const routes: Route[] = OPERATIONS.map((operation) => ({
  operation,
  pattern: new RegExp(`^${operation.rest.path.replace('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
  parameters: Object.keys(operation.input.shape).map((argument) => [
    argument,
    operation.rest.names?.[argument] ?? argument,
  ]),
}));
const byPath = new Map(routes.map((route) => [route.operation.rest.path, route]));

function findRoute(path: string): Route | undefined {
  return byPath.get(path) ?? routes.find(({ pattern }) => pattern.test(path));
}

/** The template of the endpoint at this path, if there is one. */
export function restEndpointAt(path: string): string | undefined {
  return findRoute(path)?.operation.rest.path;
}

async function readArguments(request: Request, route: Route, path: string, query: URLSearchParams): Promise<Arguments> {
  const body = request.method === 'POST' ? parseJson((await readBody(request, MOST_VALUES.counted)) || '{}') : {};
  if (!isObject(body)) throw new ApiError('bad_request', 'the request body must be a JSON object');
  const segments = route.pattern.exec(path)?.groups;
  const args = route.operation.rest.defaults?.(request.headers) ?? {};
  for (const [argument, parameter] of route.parameters) {
    const segment = segments?.[parameter];
    // A repeated parameter is a list, like a comma-joined one.
    const value = segment ? percentDecode(segment) : (body[parameter] ?? query.getAll(parameter).join(','));
    if (value !== '') args[argument] = value;
  }
  return args;
}

/** `inside` is for the site's own door, which has a prefix to its paths and takes no key from the request. */
export function handleRest(
  gateway: Gateway,
  request: Request,
  inside?: { path: string; credential: Credential },
): Response | Promise<Response> {
  const { path: ownPath, query: queryText } = splitUrl(request);
  const path = inside?.path ?? ownPath;
  const route = findRoute(path);
  if (!route) return errorResponse(gateway, new ApiError('not_found', 'there is no such endpoint'));
  const { methods, names, mediaType = '' } = route.operation.rest;
  const asked = request.method === 'HEAD' ? 'GET' : request.method;
  if (!methods.some((method) => method === asked)) return otherMethod(gateway, request, methods);

  const query = new URLSearchParams(queryText);
  const key = inside ? inside.credential : (keyFromHeaders(request) ?? query.get('key') ?? undefined);
  const answer = async (call: Call): Promise<Response> => {
    const { result } = await call.run(route.operation, await readArguments(request, route, path, query), names);
    if (!(result instanceof Payload)) return jsonResponse(result, 200, call.headers());
    // Private, since a shared cache would answer callers who have no key.
    return payloadResponse(request, result, mediaType, { ...call.headers(), 'cache-control': 'private, max-age=300' });
  };
  return metered(gateway, request, key, answer, route.operation.outlastsAllowance);
}
