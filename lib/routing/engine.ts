import { Agent, request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest, Agent as SecureAgent } from 'node:https';
import { z } from 'zod';
import { ApiError, codeOf } from '@/lib/errors';

export type EngineAddress = { url: string } | { socketPath: string } | { unavailable: string };

export const NO_ROUTE = 'No route between those points';
export const ROUTING_UNAVAILABLE = 'routing is not available on this deployment';

const DEADLINE_MS = 60_000;
/** Under what a worker takes on one path, so that a stuck router leaves room at /a2a and /mcp for the other skills. */
const MOST_UNDER_WAY = 768;
/** Valhalla's codes for unconnected regions, no road near, and no path. */
const NO_ROUTE_CODES = [170, 171, 441, 442];
/** Nothing is there, or it hung up. A container's name stops resolving while it is down. */
const AWAY = /^E(?:CONNREFUSED|CONNRESET|PIPE|HOSTUNREACH|NETUNREACH|TIMEDOUT|NOTFOUND|AI_AGAIN)$/;

const failureSchema = z.object({ error_code: z.number().optional(), error: z.string() });

const busy = (): ApiError => new ApiError('service_unavailable', 'the router is busy', 1);

/** A client of Valhalla's HTTP API, ours or anyone's. */
export class Engine {
  private readonly isSecure: boolean;
  private readonly agent: Agent;
  private underWay = 0;

  constructor(private readonly address: EngineAddress) {
    this.isSecure = 'url' in address && address.url.startsWith('https:');
    this.agent = new (this.isSecure ? SecureAgent : Agent)({ keepAlive: true });
  }

  get isSidecar(): boolean {
    return 'socketPath' in this.address;
  }

  async call<T>(action: string, body: object, replySchema: z.ZodType<T>): Promise<T> {
    if (this.underWay >= MOST_UNDER_WAY) throw busy();
    this.underWay++;
    const { status, text } = await this.post(action, JSON.stringify(body)).finally(() => this.underWay--);
    let json: unknown;
    try {
      json = JSON.parse(text);
    } catch {
      throw new ApiError('upstream_error', `the router answered HTTP ${status} without JSON`);
    }
    if (status !== 200) throw refusal(status, failureSchema.safeParse(json).data);
    const reply = replySchema.safeParse(json);
    if (!reply.success) throw new ApiError('upstream_error', 'the router’s reply is not what Valhalla sends');
    return reply.data;
  }

  /** Rejects unless the router answers, and has a graph. */
  ping(): Promise<unknown> {
    return this.call('status', {}, z.object({}));
  }

  private async post(action: string, body: string): Promise<{ status: number; text: string }> {
    const { address } = this;
    if ('unavailable' in address)
      throw new ApiError('service_unavailable', `${ROUTING_UNAVAILABLE}: ${address.unavailable}`);
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        // A kept-alive connection may have been closed just as it was used. Every action is safe to repeat.
        if (request.reusedSocket && ['ECONNRESET', 'EPIPE'].includes(codeOf(error) ?? ''))
          resolve(this.post(action, body));
        else reject(noAnswer(error, this.isSidecar));
      };
      const receive = (response: IncomingMessage): void => {
        let text = '';
        response.setEncoding('utf8').on('data', (chunk: string) => {
          text += chunk;
        });
        response.on('error', fail).on('end', () => resolve({ status: response.statusCode ?? 0, text }));
      };
      const headers = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) };
      const options = { method: 'POST', agent: this.agent, headers, timeout: DEADLINE_MS };
      const request =
        'url' in address
          ? (this.isSecure ? httpsRequest : httpRequest)(`${address.url}/${action}`, options, receive)
          : httpRequest({ ...options, socketPath: address.socketPath, path: `/${action}` }, receive);
      request.on('timeout', () => request.destroy(new ApiError('upstream_error', 'the router took too long')));
      request.on('error', fail).end(body);
    });
  }
}

function noAnswer(error: Error, isSidecar: boolean): ApiError {
  if (error instanceof ApiError) return error;
  if (isSidecar) return new ApiError('service_unavailable', 'the router is starting', 1);
  if (AWAY.test(codeOf(error) ?? '')) return new ApiError('service_unavailable', 'the router did not answer', 1);
  // Waiting will not mend a bad certificate, or a port that speaks something else.
  return new ApiError('upstream_error', `the connection to the router failed with ${codeOf(error)}`);
}

function refusal(status: number, failure: z.infer<typeof failureSchema> | undefined): ApiError {
  if (NO_ROUTE_CODES.includes(failure?.error_code ?? 0)) return new ApiError('no_route', NO_ROUTE);
  if (failure?.error === ROUTING_UNAVAILABLE) return new ApiError('service_unavailable', ROUTING_UNAVAILABLE);
  if (status === 503) return busy();
  if (status === 504 && failure) return new ApiError('upstream_error', `the router gave up: ${failure.error}`);
  if (status === 400 && failure) return new ApiError('bad_request', `the router refused the request: ${failure.error}`);
  return new ApiError('upstream_error', `the router failed with HTTP ${status}`);
}
