import { savedAfter } from '@/app/saved-after';
import { dashboardApi } from '@/lib/runtime/handlers';

const handle = savedAfter(dashboardApi);

export const dynamic = 'force-dynamic';
export { handle as GET, handle as POST, handle as PUT, handle as PATCH, handle as DELETE, handle as OPTIONS };
