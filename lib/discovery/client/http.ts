// Requests to other people's servers, which may be slow, wrong or endless.
import { decodeBuffer } from 'encoding-sniffer';
import { codeOf, messageOf, OperatorError } from '@/lib/errors';
import { DEEPEST_JSON, measureJson } from '@/lib/json';

export const LARGEST_DOCUMENT = 1024 * 1024;

export interface Reply {
  status: number;
  headers: Record<string, string>;
  /** After any redirects. */
  url: string;
  bytes: Buffer;
}

export function tooLarge(limit: number): OperatorError {
  return new OperatorError(`it is larger than ${limit / 1024 / 1024} MiB`);
}

async function readAtMost({ body }: Response, limit: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > limit) throw tooLarge(limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function exchange(
  url: string,
  init: RequestInit,
  timeoutSeconds: number,
  limit = LARGEST_DOCUMENT,
): Promise<Reply> {
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000)) });
    const { status, headers } = response;
    return {
      status,
      headers: Object.fromEntries(headers),
      url: response.url,
      bytes: await readAtMost(response, limit),
    };
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    if (error instanceof Error && error.name === 'TimeoutError')
      throw new OperatorError(`it did not answer within ${timeoutSeconds} s`);
    const isPlainHttp = codeOf(error) === 'ERR_SSL_WRONG_VERSION_NUMBER';
    throw new OperatorError(
      isPlainHttp
        ? 'it does not speak https; if it is plain HTTP, write http://'
        : `it cannot be reached (${messageOf(error)})`,
    );
  }
}

/** UTF-8, unless a byte order mark says otherwise. */
export function decodeJson(bytes: Buffer): unknown {
  const text = decodeBuffer(bytes, { defaultEncoding: 'utf-8', maxBytes: 3 });
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new OperatorError(/^\s*</.test(text) ? 'it is a web page, not JSON' : `it is not JSON (${messageOf(error)})`);
  }
  if (measureJson(text).deepest > DEEPEST_JSON)
    throw new OperatorError(`it is nested more than ${DEEPEST_JSON} levels deep`);
  return json;
}
