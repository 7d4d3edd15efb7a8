import {
  createMcpHandler,
  isLegacyRequest,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Tool,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { isObject, parseJson } from '@/lib/json';
import { inputSchemaOf, outputSchemaOf } from '@/lib/operations/json-schema';
import { findSkill, SKILLS } from '@/lib/operations/table';
import { VERSION } from '@/lib/version';
import { type Call, type Gateway, keyFromHeaders, metered, otherMethod } from './gateway';
import { foreignRequestResponse } from './hosts';
import { jsonResponse, readBody, respond } from './http';
import { runSkill } from './skills';

const TOOLS: Tool[] = SKILLS.map((skill) => ({
  name: skill.name,
  title: skill.title,
  description: skill.description,
  inputSchema: inputSchemaOf(skill),
  outputSchema: outputSchemaOf(skill),
  annotations: {
    title: skill.title,
    readOnlyHint: true,
    destructiveHint: false,
    idempotentHint: true,
    openWorldHint: false,
  },
}));

/** Newest first. The package lists only the revisions that begin with `initialize`. */
export const MCP_VERSIONS = ['2026-07-28', ...SUPPORTED_PROTOCOL_VERSIONS];

const HOUR = { ttlMs: 3_600_000, cacheScope: 'public' } as const;

interface Exchange {
  call: Call;
  /** A refusal that belongs in the HTTP status, which a tool's handler cannot set. */
  refusal?: unknown;
}

/** The server is stateless, so each request gets its own. The low-level class leaves validation to the shared skill. */
function createServer(exchange: Exchange | undefined): Server {
  const server = new Server(
    { name: 'unmap', title: 'unmap', version: VERSION },
    {
      capabilities: { tools: { listChanged: false } },
      instructions:
        'Geocoding, routing and boundaries for Canada only. Every point is [longitude, latitude], so its first number is negative.',
      cacheHints: { 'tools/list': HOUR, 'server/discover': HOUR },
    },
  );
  server.setRequestHandler('tools/list', () => ({ tools: TOOLS }));
  server.setRequestHandler('tools/call', async ({ params }) => {
    const skill = findSkill(params.name);
    if (!skill || !exchange) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `unknown tool; the tools are ${TOOLS.map(({ name }) => name).join(', ')}`,
      );
    }
    const reply = await runSkill(exchange.call, skill, params.arguments ?? {}).catch((error: unknown) => {
      exchange.refusal = error;
      throw error;
    });
    const content = [{ type: 'text' as const, text: reply.text }];
    return reply.isError ? { content, isError: true } : { content, structuredContent: { result: reply.result } };
  });
  return server;
}

const exchanges = new WeakMap<Request, Exchange>();
const modern = createMcpHandler(({ requestInfo }) => createServer(requestInfo && exchanges.get(requestInfo)), {
  legacy: 'reject',
});

/** The package's own fallback answers 2025 clients with an event stream, where plain JSON will do. */
async function answerLegacy(request: Request, exchange: Exchange, parsedBody: unknown): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await createServer(exchange).connect(transport);
  return transport.handleRequest(request, { parsedBody });
}

async function answer(request: Request, call: Call): Promise<Response> {
  const refuse = (code: number, message: string): Response =>
    jsonResponse({ jsonrpc: '2.0', id: null, error: { code, message } }, 400, call.headers());
  const parsedBody = parseJson(await readBody(request));
  if (parsedBody === undefined) return refuse(ProtocolErrorCode.ParseError, 'The body is not JSON');
  // A batch would run many calls for the price of one.
  if (Array.isArray(parsedBody)) return refuse(ProtocolErrorCode.InvalidRequest, 'Batches are not supported');

  // Some clients send null for a tool that takes nothing.
  if (isObject(parsedBody) && isObject(parsedBody.params) && parsedBody.params.arguments === null)
    parsedBody.params.arguments = {};
  const exchange: Exchange = { call };
  exchanges.set(request, exchange);
  const isLegacy = await isLegacyRequest(request, parsedBody);
  const response = await (isLegacy
    ? answerLegacy(request, exchange, parsedBody)
    : modern.fetch(request, { parsedBody }));
  if (exchange.refusal) throw exchange.refusal;
  return respond(response.body, response.status, { ...Object.fromEntries(response.headers), ...call.headers() });
}

export function handleMcp(gateway: Gateway, request: Request): Response | Promise<Response> {
  const refusal = request.method === 'OPTIONS' ? undefined : foreignRequestResponse(gateway, request);
  if (refusal) return refusal;
  if (request.method !== 'POST') return otherMethod(gateway, request, ['POST']);
  return metered(gateway, request, keyFromHeaders(request), (call) => answer(request, call));
}
