import { mapAsset } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export { mapAsset as GET, mapAsset as OPTIONS };
