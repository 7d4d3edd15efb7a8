import { coverage } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export { coverage as GET, coverage as OPTIONS };
