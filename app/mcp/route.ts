import { mcp } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export { mcp as GET, mcp as POST, mcp as PUT, mcp as PATCH, mcp as DELETE, mcp as OPTIONS };
