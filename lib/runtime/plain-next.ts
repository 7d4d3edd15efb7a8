import { SIDECARS_VARIABLE } from './sidecars';

/**
 * Whether Next.js opened the port by itself, and cannot be shown to have kept it to this machine. It ignores `HOST`,
 * and by default listens on every address.
 */
export function isExposedByNext(environment: Record<string, string | undefined>): boolean {
  // Next writes this one into the code that it builds, on any host.
  if (!process.env.NEXT_RUNTIME || environment[SIDECARS_VARIABLE]) return false;
  // Next sets these two once it listens (server/lib/start-server.js). It writes localhost or [::1] for every address
  // too, and another port if its own proxy stands in front. If it stops setting them, we err on the safe side.
  return environment.__NEXT_PRIVATE_ORIGIN !== `http://127.0.0.1:${environment.PORT}`;
}
