/** Sent in place of a Postgres startup message by a process that only wants the database kept alive. */
export const HOLD_REQUEST = Buffer.from('\0\0\0\x08HOLD');

/** The daemon's exit code when another one has the folder. */
export const EXIT_LOCKED = 75;

const CANCEL_REQUEST_CODE = 80_877_102;

/** The driver sends one on a connection of its own when a query has timed out. */
export function isCancelRequest(startup: Buffer): boolean {
  return startup.length >= 8 && startup.readInt32BE(4) === CANCEL_REQUEST_CODE;
}
