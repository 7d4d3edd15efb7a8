import { fork } from 'node:child_process';
import cluster from 'node:cluster';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { privateSocket } from '@/lib/db/data-folder';
import { codeOf, messageOf, OperatorError } from '@/lib/errors';
import { packageFile } from '@/lib/package-files';
import { engineProblem } from '@/lib/routing/valhalla-package';
import type { Settings } from './settings';
import { SIDECARS_VARIABLE, type Sidecars } from './sidecars';
import { Supervised } from './supervised';

/** Fails now, not after a long import, if the port cannot be had. */
export async function checkPort(host: string, port: number): Promise<void> {
  const server = createServer();
  try {
    await once(server.listen(port, host), 'listening');
    await once(server.close(), 'close');
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE')
      throw new OperatorError(`Port ${port} is already in use on ${host}. Stop what uses it, or choose another port.`);
    throw new OperatorError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`);
  }
}

function childEnvironment(settings: Settings, sidecars: Sidecars): NodeJS.ProcessEnv {
  const databaseSocket = settings.databaseUrl ? undefined : privateSocket(settings.dataDir, 'database');
  return {
    ...process.env,
    UNMAP_DATA_DIR: settings.dataDir,
    [SIDECARS_VARIABLE]: JSON.stringify({ databaseSocket, ...sidecars }),
  };
}

/** Valhalla, on a private socket or else on a loopback port. */
export function routerProcess(settings: Settings, listen: { routerSocket: string } | { port: number }): Supervised {
  const env = {
    ...childEnvironment(settings, 'routerSocket' in listen ? listen : {}),
    ...('port' in listen && { PORT: String(listen.port) }),
    UNMAP_ROUTER_URL: '',
  };
  return new Supervised('router', () => fork(packageFile('dist', 'router.js'), { env, execArgv: [] }));
}

export interface Servers {
  /** Why routing is off, if it is. */
  routerProblem: string | undefined;
  stop: () => Promise<void>;
}

/** Starts the router and the gateway workers, and resolves when all of them are ready. */
export async function startServers(settings: Settings, { dev }: { dev: boolean }): Promise<Servers> {
  let routerProblem = settings.routerUrl ? undefined : engineProblem();
  const routerSocket = settings.routerUrl || routerProblem ? undefined : privateSocket(settings.dataDir, 'router');
  const router = routerSocket ? routerProcess(settings, { routerSocket }) : undefined;
  // Geocoding is still worth serving on a machine where Valhalla will not load.
  await router?.start().catch((error: unknown) => {
    routerProblem = messageOf(error);
  });

  const env = {
    ...childEnvironment(
      settings,
      routerProblem ? { routerProblem: 'Valhalla cannot run on this server' } : { routerSocket },
    ),
    NODE_ENV: dev ? 'development' : 'production',
  };
  // Next looks for its build in the working directory.
  cluster.setupPrimary({ exec: packageFile('dist', 'worker.js'), args: [], cwd: packageFile() });
  const workers = Array.from(
    { length: dev ? 1 : settings.workers },
    () => new Supervised('gateway worker', () => cluster.fork(env).process),
  );
  const stop = async (): Promise<void> => {
    await Promise.all(workers.map((worker) => worker.stop()));
    await router?.stop();
  };
  try {
    await Promise.all(workers.map((worker) => worker.start()));
  } catch (error) {
    await stop();
    throw error;
  }
  return { routerProblem, stop };
}
