import { accessOf, type SiteAccess } from '@/lib/gateway/site-api';
import { getDeployment } from './deployment';

/** On whose allowance this page's calls to /site-api will run, given the headers of the request for the page. */
export async function siteAccess(headers: Headers): Promise<SiteAccess> {
  return (await accessOf(getDeployment(), headers)).access;
}
