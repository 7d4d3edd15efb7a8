import { ApiError } from '@/lib/errors';
import type { Arguments, Operation } from '@/lib/operations/operation';
import type { Call } from './gateway';

export type SkillReply = { isError: false; text: string; result: unknown } | { isError: true; text: string };

/** A model that has also read about REST says `q` for `query` and `lang` for `language`. */
function withSkillNames({ rest }: Operation, args: Arguments): Arguments {
  const renamed = { ...args };
  for (const [argument, parameter] of Object.entries(rest.names ?? {})) renamed[argument] ??= args[parameter];
  return renamed;
}

/**
 * Runs a skill for an agent. A failure is an ordinary reply that the model can read and act on, except one that
 * only waiting or another key will cure: that is thrown, to become an HTTP status.
 */
export async function runSkill(call: Call, skill: Operation, args: Arguments): Promise<SkillReply> {
  try {
    const { result, summary } = await call.run(skill, withSkillNames(skill, args));
    return { isError: false, text: summary?.() ?? '', result };
  } catch (error) {
    if (error instanceof ApiError && error.retryAfter === undefined && error.code !== 'forbidden')
      return { isError: true, text: error.message };
    throw error;
  }
}
