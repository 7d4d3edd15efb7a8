import { savedAfter } from '@/app/saved-after';
import { uncompressed } from '@/app/uncompressed';
import { rest } from '@/lib/runtime/handlers';

const handle = savedAfter(rest);

export const dynamic = 'force-dynamic';
export const GET = uncompressed(handle);
export { handle as POST, handle as PUT, handle as PATCH, handle as DELETE, handle as OPTIONS };
