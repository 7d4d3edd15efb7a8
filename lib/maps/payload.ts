import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

/** Bytes that are ready to send: compressed, and tagged by their content. */
export class Payload {
  private constructor(
    /** Nothing if there is no content. */
    readonly gzipped: Buffer<ArrayBuffer> | undefined,
    readonly etag: string,
  ) {}

  static async of(bytes: Uint8Array | undefined): Promise<Payload> {
    // The tag is weak because it stands for the bytes both compressed and not.
    const etag = `W/"${hash('sha1', bytes ?? '', 'base64url')}"`;
    return new Payload(bytes && (await promisify(gzip)(bytes, { level: 4 })), etag);
  }
}
