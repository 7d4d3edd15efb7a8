import type { NextConfig } from 'next';

const config: NextConfig = {
  poweredByHeader: false,
  // A client that posts to /a2a/ would not follow a redirect.
  skipTrailingSlashRedirect: true,
  // Otherwise 127.0.0.1 becomes localhost, and the proxy's rewrites leave the process as requests.
  skipProxyUrlNormalize: true,
  // React's own Link header would replace ours.
  reactMaxHeadersLength: 0,
  // Metadata goes in the head for every reader, with or without scripts.
  htmlLimitedBots: /.*/,
  // `npm run typecheck` does this; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // For scripts, styles and images. Pages get their headers from the proxy, and the API from the gateway.
  headers: async () => [{ source: '/:path*', headers: [{ key: 'X-Content-Type-Options', value: 'nosniff' }] }],
  // No page uses next/image, so its resizer need not answer anyone.
  images: { unoptimized: true },
  // Next would leave it outside the bundle, behind a link that `npm pack` drops.
  transpilePackages: ['shiki'],
  turbopack: { root: import.meta.dirname },
};

export default config;
