import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { newerFormat, OperatorError } from '@/lib/errors';
import { parseJson } from '@/lib/json';
import {
  BACKUP_FORMAT,
  type BackupHeader,
  type Batch,
  batchSchema,
  endSchema,
  headerSchema,
  stampSchema,
} from './format';

export interface Backup {
  header: BackupHeader;
  /** It throws at the end if the file is not whole, so nothing from it may be committed before then. */
  batches: AsyncIterable<Batch>;
}

/** Blank lines, a byte order mark and either line ending are all that a copy through an editor may add. */
async function* linesOf(path: string): AsyncGenerator<string, undefined> {
  const input = createReadStream(path);
  try {
    for await (const line of createInterface({ input })) if (line.trim()) yield line.trim();
  } finally {
    input.destroy();
  }
}

function parseHeader(path: string, line: string): BackupHeader {
  const json = parseJson(line);
  const format = stampSchema.safeParse(json).data?.format;
  if (format && format > BACKUP_FORMAT) throw newerFormat(path, format, BACKUP_FORMAT);
  const header = headerSchema.safeParse(json).data;
  if (!header) throw new OperatorError(`${path} is not a file from \`unmap backup\`. If it is compressed, unpack it.`);
  return header;
}

export async function openBackup(path: string): Promise<Backup> {
  const lines = linesOf(path);
  const first = (await lines.next()).value ?? '';
  const damaged = (how: string): Error => new OperatorError(`${path} is ${how}. Nothing was restored.`);

  async function* batches(): AsyncGenerator<Batch> {
    const checksum = createHash('sha256').update(first);
    for await (const line of lines) {
      const json = parseJson(line);
      const end = endSchema.safeParse(json).data;
      if (end?.sha256 === checksum.copy().digest('hex') && (await lines.next()).done) return;
      if (end) throw damaged('damaged: it does not match its checksum');
      const batch = batchSchema.safeParse(json).data;
      if (!batch) throw damaged('cut off or damaged');
      checksum.update(line);
      yield batch;
    }
    throw damaged('cut off');
  }
  return { header: parseHeader(path, first), batches: batches() };
}
