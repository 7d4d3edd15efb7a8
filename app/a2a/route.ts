import { savedAfter } from '@/app/saved-after';
import { a2a } from '@/lib/runtime/handlers';

const handle = savedAfter(a2a);

export const dynamic = 'force-dynamic';
export { handle as GET, handle as POST, handle as PUT, handle as PATCH, handle as DELETE, handle as OPTIONS };
