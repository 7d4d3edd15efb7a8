import { health } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export { health as GET };
