import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import type next from 'next';
import { NodeRequest, sendNodeResponse } from 'srvx/node';
import { ApiError } from '@/lib/errors';
import { failureResponse } from '@/lib/gateway/failure';
import { log } from '@/lib/log';
import { packageFile } from '@/lib/package-files';
import { Admission, limitConnections, slotsFor } from './admission';
import { apiRouteFor, type Handler } from './handlers';
import { Pacer } from './pacer';
import { createPageLane, type NodeHandler } from './page-lane';
import type { Settings } from './settings';
import { Traffic } from './traffic';

const MOST_CONNECTIONS = 10_000;
const BUSY = new ApiError('service_unavailable', 'the server is busy', 1);

async function startNext({ host, port }: Settings, dev: boolean, httpServer: Server): Promise<NodeHandler> {
  const createNext: typeof next = createRequire(import.meta.url)('next');
  const app = createNext({ dev, dir: packageFile(), hostname: host, port, httpServer });
  await app.prepare();
  return app.getRequestHandler();
}

/** Next waits for its response to close, which one that is queued behind another on a lost connection never does. */
function whileConnected({ socket }: IncomingMessage, work: Promise<void>): Promise<undefined> {
  return new Promise((resolve, reject) => {
    const done = (): void => resolve(undefined);
    socket.once('close', done);
    work.then(done, reject).finally(() => socket.off('close', done));
  });
}

/** The fast lane: API paths go straight to their handlers, and everything else to Next. */
export function createFrontServer(settings: Settings, { dev }: { dev: boolean }): Server {
  // Next takes a second and a good deal of memory to load, so that waits for the first page.
  let site: Promise<NodeHandler> | undefined;
  const toNext: NodeHandler = async (req, res) => {
    site ??= startNext(settings, dev, server);
    await (await site)(req, res);
  };
  const pageHandlerFor = createPageLane(toNext);
  const admission = new Admission();
  const pacer = new Pacer(MOST_CONNECTIONS);
  const traffic = new Traffic(admission, settings.metrics !== undefined);

  function routeFor(request: Request): { name: string; handler: Handler | undefined } {
    return apiRouteFor(request) ?? { name: 'pages', handler: dev ? undefined : pageHandlerFor(request) };
  }

  async function serve(
    req: IncomingMessage,
    res: ServerResponse,
    startedAt: number,
    isOverdue: boolean,
  ): Promise<void> {
    const request = new NodeRequest({ req, res });
    const { name, handler } = routeFor(request);
    const slots = slotsFor(req.headers);
    let reply: Response | undefined;
    if (!admission.enter(name, slots, isOverdue)) reply = failureResponse(settings, BUSY);
    else {
      try {
        reply = await (handler ? handler(request) : whileConnected(req, toNext(req, res)));
      } catch (error) {
        reply = failureResponse(settings, error);
      } finally {
        admission.leave(name, slots);
      }
    }
    // Sending a reply uses up its headers.
    traffic.record(name, res, performance.now() - startedAt, reply);
    return reply && sendNodeResponse(res, reply);
  }

  const server: Server = createServer({ keepAliveTimeout: 65_000 }, (req, res) => {
    const arrivedAt = performance.now();
    pacer.pace(arrivedAt, (isOverdue) => {
      // Its caller left while it was in line, so the end of its body, or of its connection, would never come.
      if (req.destroyed) return;
      serve(req, res, arrivedAt, isOverdue).catch((error: unknown) => {
        log('error', 'an answer could not be sent', { error });
        res.destroy();
      });
    });
  });
  server.on('connection', () => pacer.connected());
  limitConnections(server, MOST_CONNECTIONS);
  return server;
}
