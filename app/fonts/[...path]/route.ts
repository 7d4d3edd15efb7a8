import { uncompressed } from '@/app/uncompressed';
import { mapAsset } from '@/lib/runtime/handlers';

export const dynamic = 'force-dynamic';
export const GET = uncompressed(mapAsset);
export { mapAsset as OPTIONS };
