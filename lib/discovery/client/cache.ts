import { hash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import CachePolicy from 'http-cache-semantics';
import { z } from 'zod';

export interface Stored {
  policy: CachePolicy;
  /** The origin that answered, after any redirects. */
  origin: string;
  json: unknown;
}

const storedSchema = z.object({
  format: z.literal(1),
  policy: z.custom<CachePolicy.CachePolicyObject>().transform((saved) => CachePolicy.fromObject(saved)),
  origin: z.string(),
  json: z.unknown(),
});

/** One file for each URL, named by its hash, since a URL may hold a token. A cache that fails is only a miss. */
export class DocumentCache {
  constructor(private readonly folder: string) {}

  async read(url: string): Promise<Stored | undefined> {
    try {
      return storedSchema.parse(JSON.parse(await readFile(this.fileFor(url), 'utf8')));
    } catch {
      return undefined;
    }
  }

  async write(url: string, { policy, origin, json }: Stored): Promise<void> {
    const file = this.fileFor(url);
    const partial = `${file}.${randomUUID()}`;
    try {
      if (!policy.storable()) return await rm(file, { force: true });
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await writeFile(partial, JSON.stringify({ format: 1, policy: policy.toObject(), origin, json }));
      await rename(partial, file);
    } catch {
      // A read-only folder must not stop a search.
    }
  }

  private fileFor(url: string): string {
    return join(this.folder, `${hash('sha256', url)}.json`);
  }
}
