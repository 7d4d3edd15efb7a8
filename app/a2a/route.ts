import { a2a } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export { a2a as GET, a2a as POST, a2a as PUT, a2a as PATCH, a2a as DELETE, a2a as OPTIONS };
