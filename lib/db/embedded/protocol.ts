/** Sent in place of a Postgres startup message by a process that only wants the database kept alive. */
export const HOLD_REQUEST = Buffer.from('\0\0\0\x08HOLD');

/** The daemon's exit code when another one has the folder. */
export const EXIT_LOCKED = 75;
