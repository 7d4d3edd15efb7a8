import createMdx from '@next/mdx';
import type { NextConfig } from 'next';

const withMdx = createMdx({ options: { remarkPlugins: ['remark-gfm'], rehypePlugins: ['rehype-slug'] } });

const config: NextConfig = {
  poweredByHeader: false,
  // A client that posts to /a2a/ would not follow a redirect.
  skipTrailingSlashRedirect: true,
  // `npm run typecheck` does this; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // RFC 9727: the home page points at the catalog, from which every other document can be reached.
  headers: async () => [
    { source: '/', headers: [{ key: 'Link', value: '</.well-known/api-catalog>; rel="api-catalog"' }] },
    // In a frame, another site could lead a click onto Revoke.
    ...['/dashboard/:page*', '/fr/dashboard/:page*'].map((source) => ({
      source,
      headers: [{ key: 'X-Frame-Options', value: 'DENY' }],
    })),
  ],
  turbopack: { root: import.meta.dirname },
};

export default withMdx(config);
