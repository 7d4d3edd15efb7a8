import type { MetadataRoute } from 'next';
import { readSettings } from '@/lib/runtime/settings';

export const dynamic = 'force-dynamic';

export default function robots(): MetadataRoute.Robots {
  return {
    rules: { userAgent: '*', allow: '/', disallow: ['/dashboard', '/fr/dashboard', '/site-api/'] },
    sitemap: `${readSettings().siteUrl}/sitemap.xml`,
  };
}
