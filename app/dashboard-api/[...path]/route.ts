import { uncompressed } from '@/app/uncompressed';
import { dashboardApi } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export const GET = uncompressed(dashboardApi);
export {
  dashboardApi as POST,
  dashboardApi as PUT,
  dashboardApi as PATCH,
  dashboardApi as DELETE,
  dashboardApi as OPTIONS,
};
