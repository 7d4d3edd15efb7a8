import { z } from 'zod';
import type { DatabaseAddress } from '@/lib/db/connection';
import { OperatorError } from '@/lib/errors';
import type { EngineAddress } from '@/lib/routing/engine';
import type { Settings } from './settings';

/** The supervisor tells its children where it put the database and the router in this variable. */
export const SIDECARS_VARIABLE = 'UNMAP_SIDECARS';

const sidecarsSchema = z.object({
  databaseSocket: z.string().optional(),
  routerSocket: z.string().optional(),
  routerProblem: z.string().optional(),
});

export type Sidecars = z.infer<typeof sidecarsSchema>;

export function engineAddress({ routerUrl }: Settings, { routerSocket, routerProblem }: Sidecars): EngineAddress {
  if (routerUrl) return { url: routerUrl };
  return routerSocket ? { socketPath: routerSocket } : { unavailable: routerProblem ?? 'UNMAP_ROUTER_URL is not set' };
}

export function readSidecars(settings: Settings): { database: DatabaseAddress; engine: EngineAddress } {
  const sidecars = sidecarsSchema.parse(JSON.parse(process.env[SIDECARS_VARIABLE] ?? '{}'));
  const [url, socketPath] = [settings.databaseUrl, sidecars.databaseSocket];
  const database = url ? { url } : socketPath && { socketPath };
  if (!database)
    throw new OperatorError('Plain `next start` needs DATABASE_URL. For the embedded database, run `npm start`.');
  return { database, engine: engineAddress(settings, sidecars) };
}
