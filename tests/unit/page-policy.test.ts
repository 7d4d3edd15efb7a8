import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { pageHeaders, withoutNonce } from '@/lib/docs/page-policy';

test("a kept page's policy names the scripts that had the nonce, and no other", () => {
  const own = (script) => `<script nonce="N0nce">${script}</script>`;
  const page = `${own('first()')}<script>slipped()</script>${own('self.__next_f.push("N0nce")')}${own('self.__next_f.push(2)')}`;
  const { html, inline } = withoutNonce(page, "script-src 'self' 'nonce-N0nce'");
  const scripts = ['first()', 'self.__next_f.push("");self.__next_f.push(2)'];
  expect(html).toBe(
    `<script nonce="">${scripts[0]}</script><script>slipped()</script><script nonce="">${scripts[1]}</script>`,
  );
  expect(inline).toEqual(scripts.map((script) => `sha256-${hash('sha256', script, 'base64')}`));
});

test.each([
  ['https://maps.example.ca', 'max-age=31536000'],
  ['http://maps.example.ca', undefined],
  ['https://localhost:8443', undefined],
])('browsers are told to insist on TLS for %s: %s', (siteUrl, value) => {
  expect(pageHeaders({ siteUrl, apiUrl: siteUrl }, [])['strict-transport-security']).toBe(value);
});
