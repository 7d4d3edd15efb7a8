import { runChild } from './child';
import { getDeployment } from './deployment';
import { createFrontServer } from './front-server';

await runChild('unmap worker', async () => {
  const { settings, context, close } = getDeployment();
  await context();
  const server = createFrontServer(settings, { dev: process.env.NODE_ENV === 'development' });
  return { server, listen: { host: settings.host, port: settings.port }, close };
});
