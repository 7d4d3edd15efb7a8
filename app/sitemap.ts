import type { MetadataRoute } from 'next';
import { alternatesOf } from '@/app/components/site/metadata';
import { LANGUAGES, localPath, SITE_PAGES } from '@/lib/docs/pages';
import { readSettings } from '@/lib/runtime/settings';

export const dynamic = 'force-dynamic';

export default function sitemap(): MetadataRoute.Sitemap {
  const { siteUrl } = readSettings();
  return SITE_PAGES.flatMap((page) =>
    LANGUAGES.map((language) => ({
      url: siteUrl + localPath(page.path, language),
      alternates: { languages: alternatesOf(page, siteUrl) },
    })),
  );
}
