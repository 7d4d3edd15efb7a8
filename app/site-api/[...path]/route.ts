import { siteApi } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export { siteApi as GET, siteApi as POST, siteApi as PUT, siteApi as PATCH, siteApi as DELETE, siteApi as OPTIONS };
