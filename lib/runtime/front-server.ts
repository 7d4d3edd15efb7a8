import { createServer, type Server } from 'node:http';
import { createRequire } from 'node:module';
import type next from 'next';
import { NodeRequest, sendNodeResponse } from 'srvx/node';
import { messageOf } from '@/lib/errors';
import { packageFile } from '@/lib/package-files';
import { apiHandlerFor } from './handlers';
import { createPageLane, type NodeHandler } from './page-lane';
import type { Settings } from './settings';

async function startNext({ host, port }: Settings, dev: boolean, httpServer: Server): Promise<NodeHandler> {
  const createNext: typeof next = createRequire(import.meta.url)('next');
  const app = createNext({ dev, dir: packageFile(), hostname: host, port, httpServer });
  await app.prepare();
  return app.getRequestHandler();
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
  const server: Server = createServer({ keepAliveTimeout: 65_000 }, async (req, res) => {
    try {
      const request = new NodeRequest({ req, res });
      const handler = apiHandlerFor(request) ?? (dev ? undefined : pageHandlerFor(request));
      if (handler) return await sendNodeResponse(res, await handler(request));
      await toNext(req, res);
    } catch (error) {
      console.error(`A request could not be answered: ${messageOf(error)}`);
      if (!res.headersSent) res.statusCode = 500;
      res.end();
    }
  });
  return server;
}
