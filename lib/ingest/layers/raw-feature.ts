import { OperatorError } from '@/lib/errors';
import type { SourceFile } from '@/lib/ingest/tables/files';

/** A feature as its file has it. */
export interface RawFeature {
  id?: unknown;
  properties: Record<string, unknown>;
  geometry: unknown;
}

export interface LayerFile {
  name: string;
  /** The coordinate system that it declares: a code, or the text of a .prj file. */
  crs: string | undefined;
  features: RawFeature[];
}

/** A layer is read whole, and takes about ten times its size in memory. */
export const LARGEST_FILE_MB = 300;
/** More than a Shapefile of that size has room for. */
export const MOST_VERTICES = 20_000_000;

export function tooLarge(name: string, excess: string): OperatorError {
  return new OperatorError(`${name} ${excess}. Simplify it, or split it into several layers.`);
}

export async function bytesOf(file: SourceFile): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file.read()) {
    size += chunk.length;
    if (size > LARGEST_FILE_MB * 1e6) throw tooLarge(file.name, `is larger than ${LARGEST_FILE_MB} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
