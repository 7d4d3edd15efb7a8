import type { Metadata } from 'next';
import { HOME, imagePath, type Language, localPath, type SitePage, twinPath } from '@/lib/docs/pages';
import { readSettings } from '@/lib/runtime/settings';

export const IMAGE_SIZE = { width: 1200, height: 630 };

export function alternatesOf({ path }: SitePage, siteUrl: string): Record<string, string> {
  return { en: siteUrl + path, fr: siteUrl + localPath(path, 'fr'), 'x-default': siteUrl + path };
}

/** What a link to a page shows. Pages with no metadata of their own, such as the dashboard's, share the home page's. */
export function socialMetadata(page: SitePage, language: Language): Metadata {
  const [title, description] = [page.title[language], page.description[language]];
  const images = [{ url: imagePath(page, language), alt: title, ...IMAGE_SIZE }];
  return {
    metadataBase: new URL(readSettings().siteUrl),
    title: page === HOME ? `unmap · ${title}` : `${title} · unmap`,
    description,
    openGraph: { title, description, images, siteName: 'unmap', type: 'website', locale: `${language}_CA` },
    twitter: { card: 'summary_large_image' },
  };
}

export function pageMetadata(page: SitePage, language: Language): Metadata {
  const { siteUrl } = readSettings();
  return {
    ...socialMetadata(page, language),
    alternates: {
      canonical: localPath(page.path, language),
      languages: alternatesOf(page, siteUrl),
      types: { 'text/markdown': twinPath(page, language) },
    },
  };
}
