import { savedAfter } from '@/app/saved-after';
import { mcp } from '@/lib/runtime/handlers';

const handle = savedAfter(mcp);

export const dynamic = 'force-dynamic';
export { handle as GET, handle as POST, handle as PUT, handle as PATCH, handle as DELETE, handle as OPTIONS };
