import type { FailureCode } from '@/content/dashboard/en';
import { DASHBOARD_API, type PageLanguage } from '@/lib/accounts/links';
import { isObject } from '@/lib/json';
import { TEXT } from './text';

/** A refusal, by the dashboard's own code for it or else the API's. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    readonly values: string[] = [],
    readonly retryAfterSeconds = 0,
  ) {
    super(code);
  }
}

/** Posts a form as JSON, or a file as it is. The reply's type is that of our own handler. */
export async function send<Reply = object>(path: string, form: object = {}): Promise<Reply> {
  const body = form instanceof Blob ? form : new Blob([JSON.stringify(form)], { type: 'application/json' });
  const response = await fetch(`${DASHBOARD_API}${path}`, { method: 'POST', body }).catch(() => {
    throw new Failure('offline');
  });
  if (response.ok) return response.json();
  const refusal: unknown = await response.json().catch(() => undefined);
  // A proxy may refuse a large file before we see it.
  if (!isObject(refusal)) throw new Failure(response.status === 413 ? 'file_too_large' : 'failed');
  const values = Array.isArray(refusal.values) ? refusal.values.map(String) : [];
  throw new Failure(String(refusal.problem ?? refusal.code), values, Number(response.headers.get('retry-after')));
}

export function describeFailure(error: unknown, language: PageLanguage): string {
  const { failures } = TEXT[language];
  const isKnown = (code: string): code is FailureCode => Object.hasOwn(failures, code);
  if (!(error instanceof Failure && isKnown(error.code))) return failures.failed;
  return failures[error.code].replace('{}', () => error.values[0] ?? '');
}
