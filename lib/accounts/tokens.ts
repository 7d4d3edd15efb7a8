import { hash, randomBytes } from 'node:crypto';

export const KEY_PATTERN = /^um_(?:live|test)_[\da-f]{48}$/;

export function randomToken(): string {
  return randomBytes(24).toString('hex');
}

/** A key or a token has 192 random bits, so a fast, unsalted hash protects it. */
export function hashKey(key: string): string {
  return hash('sha256', key);
}
