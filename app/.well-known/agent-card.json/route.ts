import { card } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export { card as GET, card as OPTIONS };
