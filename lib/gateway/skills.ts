import { ApiError } from '@/lib/errors';
import type { Arguments, Operation } from '@/lib/operations/operation';
import type { Call } from './gateway';

export type SkillReply = { isError: false; text: string; result: unknown } | { isError: true; text: string };

/** A model that has also read about REST says `q` for `query` and `lang` for `language`. */
function withSkillNames({ rest }: Operation, args: Arguments): Arguments {
  const renamed = { ...args };
  for (const [argument, parameter] of Object.entries(rest.names ?? {})) {
    renamed[argument] ??= args[parameter];
    delete renamed[parameter];
  }
  return renamed;
}

/** A model must learn that it was answered a question other than the one that it asked. */
function ignoredNote({ input, relevant }: Operation, args: Arguments): string {
  const used = relevant?.(args) ?? args;
  const given = Object.keys(args).filter((name) => name !== 'skill' && args[name] !== undefined && args[name] !== null);
  const unknown = given.filter((name) => !Object.hasOwn(input.shape, name));
  const idle = given.filter((name) => used[name] === undefined);
  const listed = (names: string[]): string =>
    names
      .slice(0, 8)
      .map((name) => JSON.stringify(name.slice(0, 40)))
      .join(', ');
  return [
    unknown.length > 0 ? `\nIgnored ${listed(unknown)}: the arguments are ${Object.keys(input.shape).join(', ')}.` : '',
    idle.length > 0 ? `\nIgnored ${listed(idle)}: they count only when mode is truck.` : '',
  ].join('');
}

/**
 * Runs a skill for an agent. A failure is an ordinary reply that the model can read and act on, except one that
 * only waiting or another key will cure: that is thrown, to become an HTTP status.
 */
export async function runSkill(call: Call, skill: Operation, args: Arguments): Promise<SkillReply> {
  try {
    const named = withSkillNames(skill, args);
    const { result, summary } = await call.run(skill, named);
    return { isError: false, text: `${summary?.() ?? ''}${ignoredNote(skill, named)}`, result };
  } catch (error) {
    if (error instanceof ApiError && error.retryAfter === undefined && error.code !== 'forbidden')
      return { isError: true, text: error.message };
    throw error;
  }
}
