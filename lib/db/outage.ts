import { codeOf } from '@/lib/errors';

/** The driver's own codes, then the SQLSTATEs for a lost connection, exhausted resources and a shutdown. */
const OUTAGE = /^(?:CONNECTION_\w+|CONNECT_TIMEOUT|QUERY_TIMEOUT|CANCEL_UNANSWERED|08(?!P01)...|53...|57...)$/;
const SOCKET_ERROR = /^E(?!RR_)[A-Z_]+$/;

/** Whether the database could not take a query, which it may well take a moment later. */
export function isDatabaseOutage(error: unknown): boolean {
  const code = codeOf(error) ?? '';
  if (OUTAGE.test(code)) return true;
  // The driver passes a socket's error on with the query that met it, and so does Drizzle.
  return error instanceof Error && 'query' in error && SOCKET_ERROR.test(code);
}
