// What may be written to a log. Errors quote their input, which here is someone's address or key.
import { codeOf, rootCause } from './errors';

export interface ErrorDescription {
  type: string;
  code?: string;
  message?: string;
  stack?: string[];
}

const LONGEST_TEXT = 500;
const STACK_FRAMES = 8;

/** A SQLSTATE of a class whose messages are about the server or the schema. The other classes quote values. */
const SERVER_STATE = /^(?:08|25|28|3D|40|42|53|55|57|58)/;
/** The language's own errors quote whatever they choked on, in no fixed form. Their stack says enough. */
const LANGUAGE_ERRORS = [TypeError, SyntaxError, RangeError, URIError];

/** Strikes out quotations, query strings, whatever has an @ in it, and keys and tokens. */
export function scrub(text: string): string {
  return text
    .slice(0, LONGEST_TEXT)
    .replace(/(?<!\w)["'`“][\s\S]*/, '…')
    .replace(/\?\S+/g, '?…')
    .replace(/\S+@\S+|\w*[\da-f]{32,}/g, '…');
}

function safeMessage(error: Error): string | undefined {
  if (error.name === 'PostgresError') return SERVER_STATE.test(codeOf(error) ?? '') ? error.message : undefined;
  if ('syscall' in error) return error.message;
  return LANGUAGE_ERRORS.some((type) => error instanceof type) ? undefined : scrub(error.message);
}

/** A message can hold lines that look like frames, so only what follows it is read. */
function framesOf({ stack = '', message }: Error): string[] | undefined {
  const start = stack.indexOf(message);
  if (start < 0) return undefined;
  return stack
    .slice(start + message.length)
    .match(/(?<=^ +at ).*/gm)
    ?.slice(0, STACK_FRAMES);
}

export function describeError(thrown: unknown): ErrorDescription {
  const error = rootCause(thrown);
  if (!(error instanceof Error)) return { type: typeof error };
  const [code, message] = [codeOf(error), safeMessage(error)];
  return { type: error.name, code, message, stack: code && message ? undefined : framesOf(error) };
}
