import { createServer } from 'node:http';
import { sendNodeResponse } from 'srvx/node';
import { ApiError } from '@/lib/errors';
import { failureResponse } from '@/lib/gateway/failure';
import type { Settings } from './settings';

/**
 * node:cluster closes the port with its last worker. This holds it meanwhile, so that callers are told to try
 * again and no other program takes it.
 */
export function createStandIn(settings: Settings): { takePort: () => void; yieldPort: () => void } {
  const server = createServer((_, response) => {
    const restarting = new ApiError('service_unavailable', 'the server is restarting', 1);
    response.setHeader('connection', 'close');
    sendNodeResponse(response, failureResponse(settings, restarting)).catch(() => response.destroy());
  });
  // The port is in use for as long as any worker is left, and then there is nothing to do.
  server.on('error', () => {});
  return {
    takePort: () => void (server.listening || server.listen(settings.port, settings.host)),
    yieldPort: () => void server.close(),
  };
}
