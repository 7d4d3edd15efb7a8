import { uncompressed } from '@/app/uncompressed';
import { rest } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export const GET = uncompressed(rest);
export { rest as POST, rest as PUT, rest as PATCH, rest as DELETE, rest as OPTIONS };
