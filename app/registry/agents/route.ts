import { discovery } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export { discovery as GET, discovery as OPTIONS };
