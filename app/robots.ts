import type { MetadataRoute } from 'next';
import { readSettings } from '@/lib/runtime/settings';
import { SITE_API } from '@/lib/well-known';

export const dynamic = 'force-dynamic';

export default function robots(): MetadataRoute.Robots {
  return {
    rules: { userAgent: '*', allow: '/', disallow: ['/dashboard', '/fr/dashboard', `${SITE_API}/`] },
    sitemap: `${readSettings().siteUrl}/sitemap.xml`,
  };
}
