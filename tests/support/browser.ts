import AxeBuilder from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { findChromium } from './machine';

export const PHONE = { width: 360, height: 740 };

/** With WebGL, which it has to draw in software. */
export function launchChromium(...args) {
  return chromium.launch({ executablePath: findChromium(), args: ['--enable-unsafe-swiftshader', ...args] });
}

/** A page that notes every error, failed request, and request to a host that is not one of these. */
export async function watchedPage(browser, origins, options = {}) {
  const page = await (await browser.newContext(options)).newPage();
  const problems = [];
  const requests = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    // The software renderer remarks on each screenshot, and a refusal is noted below.
    if (/error|warning/.test(message.type()) && !/GPU stall|responded with a status/.test(message.text()))
      problems.push(message.text());
  });
  page.on('request', (request) => {
    requests.push(request.url());
    if (![...origins, 'blob:', 'data:'].some((start) => request.url().startsWith(start))) problems.push(request.url());
  });
  page.on(
    'requestfailed',
    (request) =>
      options.javaScriptEnabled === false ||
      /ABORTED/.test(request.failure().errorText) ||
      problems.push(request.url()),
  );
  page.on('response', (response) => response.status() < 400 || problems.push(`${response.status()} ${response.url()}`));
  return { page, problems, requests };
}

export async function axeViolations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.map(({ id, nodes }) => `${page.url()} ${id}: ${nodes.map(({ target }) => target).join(' ')}`);
}
