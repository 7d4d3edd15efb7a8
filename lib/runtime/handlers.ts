// Each is a plain function from Request to Response. Next's route files export them, and the front server calls
// the very same ones without going through Next.
import { agentCard } from '@/lib/discovery/agent-card';
import { handleA2a } from '@/lib/gateway/a2a';
import { coverageResponse, documentResponse } from '@/lib/gateway/documents';
import { splitUrl } from '@/lib/gateway/http';
import { handleMcp } from '@/lib/gateway/mcp';
import { handleMapAsset } from '@/lib/gateway/payloads';
import { handleRest, isRestPath } from '@/lib/gateway/rest';
import { ASSET_PATH } from '@/lib/maps/assets';
import { getDeployment } from './deployment';
import { healthResponse } from './health';

export type Handler = (request: Request) => Response | Promise<Response>;

export const rest: Handler = (request) => handleRest(getDeployment(), request);
export const a2a: Handler = (request) => handleA2a(getDeployment(), request);
export const mcp: Handler = (request) => handleMcp(getDeployment(), request);
export const card: Handler = async (request) => {
  const deployment = getDeployment();
  // The card is worth serving even while the database is away.
  const context = await deployment.context().catch(() => undefined);
  return documentResponse(deployment, request, agentCard(deployment, context?.catalog.datasets ?? []));
};
export const coverage: Handler = (request) => coverageResponse(getDeployment(), request);
export const mapAsset: Handler = (request) => handleMapAsset(getDeployment(), request);
export const health: Handler = () => healthResponse(getDeployment());

const BY_PATH = new Map([
  ['/a2a', a2a],
  ['/mcp', mcp],
  ['/.well-known/agent-card.json', card],
  ['/coverage.json', coverage],
  ['/health', health],
]);

export function apiHandlerFor(request: Request): Handler | undefined {
  const { path } = splitUrl(request);
  return BY_PATH.get(path) ?? (isRestPath(path) ? rest : ASSET_PATH.test(path) ? mapAsset : undefined);
}
