import { filesAt, firstBytes, type SourceFile } from '@/lib/ingest/tables/files';
import { Problem } from '@/lib/problems';

export async function spreadsheetAt(path: string): Promise<SourceFile> {
  const [file, ...others] = await filesAt(path);
  if (!file || others.length > 0) throw new Problem('not_a_spreadsheet', `${path} must be one CSV or xlsx file.`);
  if ((await firstBytes(file)).length === 0) throw new Problem('empty_file', `${file.name} is empty.`);
  return file;
}
