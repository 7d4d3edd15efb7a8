import { Problem } from '@/lib/problems';

const HOST = /^(?:\*\.(?=.+\.)|(?!\*))(?:[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])$/;

/** An origin as browsers send it. A host may start with `*.`, and `https://` may be left out. */
export function parseOrigin(text: string): string {
  const scheme = /^(?:localhost|127\.0\.0\.1)(?::|\/|$)/i.test(text) ? 'http' : 'https';
  const written = text.includes('://') ? text : `${scheme}://${text}`;
  const url = text.length <= 300 && URL.canParse(written) ? new URL(written) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && HOST.test(url.hostname))
    return url.origin;
  const message = `"${text}" is not an origin. Write one as https://example.ca or https://*.example.ca, with no path.`;
  throw new Problem('bad_origin', message, [text.slice(0, 100)]);
}

export function allowsOrigin(allowed: string[], origin: string): boolean {
  return allowed.some((pattern) => {
    const [scheme = '', domain] = pattern.split('*');
    if (domain === undefined) return pattern === origin;
    return (
      origin.startsWith(scheme) &&
      origin.endsWith(domain) &&
      /^[\w.-]+$/.test(origin.slice(scheme.length, -domain.length))
    );
  });
}
