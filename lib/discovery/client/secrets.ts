import { isObject } from '@/lib/json';

/** A query parameter whose name says that its value is a credential. */
const SECRET_PARAMETER =
  /([?&](?:[\w.-]{0,40}(?:key|token|secret|password|signature|credential)|sig|auth|code)=)[^&#\s"]*[^&#\s":,]/gi;

export function holdsSecret(url: string): boolean {
  return url.search(SECRET_PARAMETER) >= 0;
}

/** Agents do echo what they were sent. */
export function withoutKeys(text: string, keys: string[]): string {
  return keys
    .flatMap((key) => [
      key,
      Buffer.from(key).toString('base64'),
      encodeURIComponent(key),
      JSON.stringify(key).slice(1, -1),
    ])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, key) => rest.replaceAll(key, '[redacted]'), text);
}

/** Blots out these keys, and any credential in a URL. */
export function redact(text: string, keys: string[]): string {
  return withoutKeys(text, keys).replace(SECRET_PARAMETER, '$1[redacted]');
}

/** It goes string by string, so that no key can break the JSON around it. */
export function redactedJson(value: unknown, keys: string[]): string {
  const blot = (_: string, inner: unknown): unknown => {
    if (typeof inner === 'string') return redact(inner, keys);
    return isObject(inner)
      ? Object.fromEntries(Object.entries(inner).map(([name, field]) => [redact(name, keys), field]))
      : inner;
  };
  return JSON.stringify(value, blot, 2);
}
