import type { NextConfig } from 'next';

const config: NextConfig = {
  poweredByHeader: false,
  // A client that posts to /a2a/ would not follow a redirect.
  skipTrailingSlashRedirect: true,
  // `npm run typecheck` does this; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    // In a frame, another site could lead a click onto Revoke.
    ...['/dashboard/:page*', '/fr/dashboard/:page*'].map((source) => ({
      source,
      headers: [{ key: 'X-Frame-Options', value: 'DENY' }],
    })),
  ],
  turbopack: { root: import.meta.dirname },
};

export default config;
