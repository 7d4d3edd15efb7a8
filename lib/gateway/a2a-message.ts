import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { isObject } from '@/lib/json';
import { geocodeSearch } from '@/lib/operations/geocoding';
import { findSkill, SKILLS } from '@/lib/operations/table';
import { noPushNotifications, noSuchTask, RpcError, readParams } from './a2a-errors';
import type { Call } from './gateway';
import { runSkill, type SkillReply } from './skills';

const CONTENTS = ['text', 'data', 'raw', 'url'] as const;

// ProtoJSON reads a null as a field that was left out.
const partSchema = z
  .object({
    text: z.string().nullish(),
    data: z.unknown().optional(),
    raw: z.string().nullish(),
    url: z.string().nullish(),
    mediaType: z.string().nullish(),
  })
  .refine(
    (part) => CONTENTS.filter((content) => part[content] != null).length === 1,
    'must have exactly one of text, data, raw and url',
  );

const paramsSchema = z.object({
  message: z.object({
    messageId: z.string().min(1),
    contextId: z.string().nullish(),
    taskId: z.string().nullish(),
    // ProtoJSON allows an enum's number in place of its name.
    role: z.literal(['ROLE_USER', 'ROLE_AGENT', 1, 2], 'must be ROLE_USER'),
    parts: z.array(partSchema).min(1),
  }),
  configuration: z.object({ taskPushNotificationConfig: z.object({}).nullish() }).nullish(),
});

type Part = z.infer<typeof partSchema>;

function isSupported({ raw, url, mediaType }: Part): boolean {
  return raw == null && url == null && (!mediaType || /^(?:text\/plain|application\/json)\b/i.test(mediaType));
}

async function reply(call: Call, parts: Part[]): Promise<SkillReply> {
  const data = parts.map((part) => part.data).filter((value) => value != null);
  if (data.length === 0) {
    const query = parts.map(({ text }) => text).join(' ');
    const answer = await runSkill(call, geocodeSearch, { query });
    return {
      ...answer,
      text: `${answer.text}\nThe text was read as a place name or address. For other skills, send a data part with "skill".`,
    };
  }
  const requests = data.filter(isObject).filter((value) => 'skill' in value);
  if (requests.length > 1) return { isError: true, text: 'a message may call only one skill' };
  const [{ skill: name, ...args } = {}] = requests;
  const skill = findSkill(name);
  if (skill) return runSkill(call, skill, args);
  const problem =
    typeof name === 'string' ? `unknown skill ${JSON.stringify(name.slice(0, 60))}` : 'the data part needs a "skill"';
  return { isError: true, text: `${problem}; the skills are ${SKILLS.map((known) => known.name).join(', ')}` };
}

/** A2A's SendMessage. The answer is always a Message, never a Task. */
export async function sendMessage(call: Call, params: unknown): Promise<object> {
  const { message, configuration } = readParams(paramsSchema, params);
  const { contextId, taskId, parts } = message;
  if (taskId) throw noSuchTask();
  if (configuration?.taskPushNotificationConfig) throw noPushNotifications();
  if (!parts.every(isSupported))
    throw new RpcError('CONTENT_TYPE_NOT_SUPPORTED', 'Only text/plain and application/json parts are supported');

  const answer = await reply(call, parts);
  const text = { text: answer.text, mediaType: 'text/plain' };
  return {
    message: {
      messageId: randomUUID(),
      contextId: contextId || randomUUID(),
      role: 'ROLE_AGENT',
      parts: answer.isError ? [text] : [text, { data: answer.result, mediaType: 'application/json' }],
      metadata: answer.isError ? { isError: true } : undefined,
    },
  };
}
