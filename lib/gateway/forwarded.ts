// Anyone can send these headers, so they count only when the operator has said how many proxies are in front.
// X-Forwarded-Proto and Forwarded are never read: the scheme is that of the settings.

export interface Proxied {
  trustedProxies: number;
}

export function forwardedHost({ trustedProxies }: Proxied, headers: Headers): string | null {
  return trustedProxies > 0 ? headers.get('x-forwarded-host') : null;
}

/** Who is asking. Each proxy adds one entry at the end, and those before them are the client's own words. */
export function clientAddress({ trustedProxies }: Proxied, request: Request): string {
  const entries = trustedProxies > 0 ? request.headers.get('x-forwarded-for')?.split(',') : undefined;
  // Only the front server's requests know their peer. Under plain Next.js, all others are one client.
  const peer = 'ip' in request && typeof request.ip === 'string' ? request.ip : '';
  return entries?.slice(-trustedProxies)[0]?.trim() || peer;
}
