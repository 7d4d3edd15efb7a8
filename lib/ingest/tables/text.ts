import { isAscii, isUtf8 } from 'node:buffer';
import { pipeline, Readable } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import type { SourceFile } from './files';

/** Excel's plain "CSV" has no byte order mark and is Windows-1252, which shows at the first accent. */
async function isUnmarkedUtf8(file: SourceFile): Promise<boolean> {
  let sample: Buffer | undefined;
  for await (const chunk of file.read()) {
    if (sample) return isUtf8(Buffer.concat([sample, chunk.subarray(0, chunk.indexOf('\n') + 1)]));
    if (!isAscii(chunk)) sample = chunk;
  }
  return !sample || isUtf8(sample);
}

export async function textOf(file: SourceFile): Promise<() => AsyncIterable<string>> {
  // The byte order mark is all that it should go by: a cell may well hold an HTML charset.
  const options = { defaultEncoding: (await isUnmarkedUtf8(file)) ? 'utf-8' : 'windows-1252', maxBytes: 3 };
  return () => pipeline(Readable.from(file.read()), new DecodeStream(options), () => {});
}
