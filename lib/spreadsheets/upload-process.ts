// Reads one upload and prints it as JSON. A workbook takes seconds to parse and is held whole in memory, so this is
// a process of its own, which can be given a deadline and a memory limit and holds up no API call.
import { endWithParent } from '@/lib/end-with-parent';
import { Problem } from '@/lib/problems';
import { readUpload } from './upload';

endWithParent();
const [path = '', header, sheet] = process.argv.slice(2);
try {
  process.stdout.write(
    JSON.stringify(await readUpload(path, { hasHeader: header !== 'none', sheet: sheet || undefined })),
  );
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  process.stdout.write(JSON.stringify({ problem: error.problem, error: error.message, values: error.values }));
}
