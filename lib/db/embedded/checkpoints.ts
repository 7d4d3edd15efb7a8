import type { Bridge } from './bridge';

const CHECK_MS = 1_000;
const LONGEST_LOG = '128 MB';

const CHECKPOINT_IF_DUE = `do $$ begin
  if pg_current_wal_lsn() - (pg_control_checkpoint()).redo_lsn > pg_size_bytes('${LONGEST_LOG}') then checkpoint; end if;
end $$`;

/** PGlite has no checkpointer, so its log would otherwise grow for as long as it runs, and recovery with it. */
export function keepLogShort(bridge: Bridge): () => void {
  const timer = setInterval(() => bridge.runIfIdle(CHECKPOINT_IF_DUE), CHECK_MS);
  return () => clearInterval(timer);
}
