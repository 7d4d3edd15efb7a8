// What a browser is told that the site's pages may do.
import { hash } from 'node:crypto';
import { isLoopbackHost } from '@/lib/loopback';
import type { Origins } from '@/lib/well-known';

export const POLICY_HEADER = 'content-security-policy';
/** How the proxy hands its nonce to the layout. */
export const NONCE_HEADER = 'x-nonce';

/** `inline` names the inline scripts that may run, by nonce or by hash. */
export function pageHeaders({ siteUrl, apiUrl }: Origins, inline: string[]): Record<string, string> {
  const policy = [
    "default-src 'self'",
    `script-src 'self' ${inline.map((source) => `'${source}'`).join(' ')}`,
    // Highlighted code and charts are coloured by style attributes.
    "style-src 'self' 'unsafe-inline'",
    // MapLibre's icons and sprites.
    "img-src 'self' data: blob:",
    // The dashboard tries a new key on the API's own origin.
    `connect-src 'self' ${apiUrl}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    // In a frame, another site could lead a click onto Revoke.
    "frame-ancestors 'none'",
  ];
  const [isTls, isLoopback] = [siteUrl.startsWith('https:'), isLoopbackHost(new URL(siteUrl).hostname)];
  return {
    [POLICY_HEADER]: policy.join('; '),
    'x-frame-options': 'DENY',
    'x-content-type-options': 'nosniff',
    // An invitation's address holds its token. The site's own requests still need a Referer over plain HTTP.
    'referrer-policy': 'same-origin',
    // Browsers ignore it on any other origin, with an error in the console.
    ...((isTls || isLoopback) && { 'cross-origin-opener-policy': 'same-origin' }),
    'permissions-policy': 'camera=(), geolocation=(), microphone=(), payment=()',
    ...(isTls && !isLoopback && { 'strict-transport-security': 'max-age=31536000' }),
  };
}

/**
 * Makes a rendered page fit to keep: a nonce that is sent twice protects nothing. The scripts that bore it are named
 * by their hashes instead, and one that was slipped into the page, which could not know it, is not.
 */
export function withoutNonce(html: string, policy: string): { html: string; inline: string[] } {
  const nonce = /'nonce-([^']+)'/.exec(policy)?.[1];
  if (!nonce) throw new Error('a page was rendered without a nonce');
  const mark = ` nonce="${nonce}"`;
  const inline: string[] = [];
  // Next writes a long page's data as dozens of scripts in a row, whose hashes would overflow a proxy's buffer.
  const [next, run] = [`</script><script${mark}>`, `(<script${mark}(?: id="\\w+")?>)(.*?)</script>(?!<script${mark}>)`];
  const joined = html.replace(new RegExp(run, 'gs'), (_, opening: string, scripts: string) => {
    const script = scripts.replaceAll(next, ';').replaceAll(nonce, '');
    inline.push(`sha256-${hash('sha256', script, 'base64')}`);
    return `${opening}${script}</script>`;
  });
  return { html: joined.replaceAll(nonce, ''), inline };
}
