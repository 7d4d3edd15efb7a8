export const dynamic = 'force-dynamic';
export { socialImageResponse as GET } from '@/app/components/site/social-image';
