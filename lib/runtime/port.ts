import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { codeOf, messageOf, OperatorError } from '@/lib/errors';

export async function listenOn(server: Server, host: string, port: number): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE')
      throw new OperatorError(`Port ${port} is already in use on ${host}. Stop what uses it, or choose another port.`);
    throw new OperatorError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`);
  }
}

/** Fails now, not after a long import, if the port cannot be had. */
export async function checkPort(host: string, port: number): Promise<void> {
  const server = createServer();
  await listenOn(server, host, port);
  await once(server.close(), 'close');
}
