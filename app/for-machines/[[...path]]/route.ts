export const dynamic = 'force-dynamic';
export { siteDocument as GET } from '@/lib/runtime/site';
