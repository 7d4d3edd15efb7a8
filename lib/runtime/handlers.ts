// Each is a plain function from Request to Response. Next's route files export them, and the front server calls
// the very same ones without going through Next.
import { DASHBOARD_API } from '@/lib/accounts/links';
import { handleA2a } from '@/lib/gateway/a2a';
import { coverageResponse } from '@/lib/gateway/documents';
import { splitUrl } from '@/lib/gateway/http';
import { handleMcp } from '@/lib/gateway/mcp';
import { handleMapAsset } from '@/lib/gateway/payloads';
import { handleRest, restEndpointAt } from '@/lib/gateway/rest';
import { handleSiteApi } from '@/lib/gateway/site-api';
import { ASSET_PATH } from '@/lib/maps/assets';
import { isDocumentPath, SITE_API } from '@/lib/well-known';
import { getDeployment } from './deployment';
import { healthResponse } from './health';

export type Handler = (request: Request) => Response | Promise<Response>;

export const rest: Handler = (request) => handleRest(getDeployment(), request);
export const siteApi: Handler = (request) => handleSiteApi(getDeployment(), request);
export const a2a: Handler = (request) => handleA2a(getDeployment(), request);
export const mcp: Handler = (request) => handleMcp(getDeployment(), request);
// Signing and OpenAPI are loaded only once someone asks for a document.
export const discovery: Handler = async (request) =>
  (await import('./discovery')).handleDiscovery(getDeployment(), request);
// So are better-auth and the spreadsheet code.
export const dashboardApi: Handler = async (request) =>
  (await import('@/lib/dashboard/api')).handleDashboardApi(getDeployment(), request);
export const coverage: Handler = (request) => coverageResponse(getDeployment(), request);
export const mapAsset: Handler = (request) => handleMapAsset(getDeployment(), request);
export const health: Handler = () => healthResponse(getDeployment());

const BY_PATH = new Map([
  ['/a2a', a2a],
  ['/mcp', mcp],
  ['/coverage.json', coverage],
  ['/health', health],
]);

/** The name is for logs and metrics, and so is one of a fixed few. */
export function apiRouteFor(request: Request): { name: string; handler: Handler } | undefined {
  const { path } = splitUrl(request);
  const handler = BY_PATH.get(path);
  if (handler) return { name: path, handler };
  const endpoint = restEndpointAt(path);
  if (endpoint) return { name: endpoint, handler: rest };
  if (ASSET_PATH.test(path)) return { name: 'map assets', handler: mapAsset };
  if (path.startsWith(`${SITE_API}/`)) return { name: SITE_API, handler: siteApi };
  if (path.startsWith(`${DASHBOARD_API}/`)) return { name: DASHBOARD_API, handler: dashboardApi };
  return isDocumentPath(path) ? { name: 'discovery', handler: discovery } : undefined;
}
