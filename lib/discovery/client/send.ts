import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { OperatorError } from '@/lib/errors';
import { isObject, parseJson } from '@/lib/json';
import { credentialHeader } from './credentials';
import { decodeJson, exchange, type Reply } from './http';
import type { Found } from './walk';

const LARGEST_ANSWER = 32 * 1024 * 1024;

export type Content = { text: string } | { data: unknown };

const parts = z.array(
  z.looseObject({
    text: z.string().nullish(),
    data: z.unknown().optional(),
    url: z.string().nullish(),
    filename: z.string().nullish(),
    mediaType: z.string().nullish(),
  }),
);
const message = z.looseObject({ parts, metadata: z.record(z.string(), z.unknown()).nullish() });
const task = z.looseObject({
  id: z.string(),
  status: z.looseObject({ state: z.string(), message: message.nullish() }),
  artifacts: z.array(z.looseObject({ parts })).nullish(),
});
const answerSchema = z.union([z.object({ message }), z.object({ task })]);
const refusalSchema = z.object({
  error: z.union([z.string(), z.object({ message: z.string(), code: z.unknown().optional() })]),
});

export type Answer = z.infer<typeof answerSchema>;
export type Part = z.infer<typeof parts>[number];

export function partsOf(answer: Answer): Part[] {
  if ('message' in answer) return answer.message.parts;
  const { artifacts, status } = answer.task;
  return [...(artifacts ?? []).flatMap((artifact) => artifact.parts), ...(status.message?.parts ?? [])];
}

export function isSuccess(answer: Answer): boolean {
  return 'message' in answer
    ? answer.message.metadata?.isError !== true
    : answer.task.status.state === 'TASK_STATE_COMPLETED';
}

function accepts(mode: string, mediaType: string): boolean {
  const range = mode.toLowerCase().replace(/;.*/s, '').trimEnd();
  const [kind] = mediaType.split('/');
  // Many cards in use say only "text" or "data".
  const loose = kind === 'text' ? range.startsWith('text') : range === 'data' || range.endsWith('json');
  return loose || range === '*/*' || range === `${kind}/*`;
}

function partFor({ card, skill }: Found, content: Content): object {
  const mediaType = 'text' in content ? 'text/plain' : 'application/json';
  const modes = skill.inputModes?.length ? skill.inputModes : card.defaultInputModes;
  if (!modes.some((mode) => accepts(mode, mediaType)))
    throw new OperatorError(`its skill ${skill.id} takes ${modes.join(' or ')}, not ${mediaType}`);
  // A2A has no field for the skill. Where a card's examples name it in the data, as ours do, do likewise.
  const namesSkill = skill.examples?.map(parseJson).some((example) => isObject(example) && example.skill === skill.id);
  if (namesSkill && 'data' in content && isObject(content.data))
    return { data: { skill: skill.id, ...content.data }, mediaType };
  return { ...content, mediaType };
}

function readAnswer({ status, headers, bytes }: Reply, isRpc: boolean, keyAdvice: string): Answer {
  if (status >= 300 && status < 400)
    throw new OperatorError(`it redirects to ${headers.location}, and a call is never redirected`);
  const body = status === 200 ? decodeJson(bytes) : parseJson(bytes.toString());
  const error = refusalSchema.safeParse(body).data?.error;
  const said =
    typeof error === 'object' ? `${error.message}${typeof error.code === 'number' ? ` (${error.code})` : ''}` : error;
  if (status !== 200) {
    const wait = headers['retry-after'] ? `. Retry-After: ${headers['retry-after']}` : '';
    throw new OperatorError(
      `it answered HTTP ${status}${said ? `: ${said}` : ''}${status === 401 || status === 403 ? keyAdvice : wait}`,
    );
  }
  if (said) throw new OperatorError(`it refused the request: ${said}`);
  const answer = answerSchema.safeParse(isRpc && isObject(body) ? body.result : body).data;
  if (!answer) throw new OperatorError('its answer is neither an A2A 1.0 Message nor a Task');
  return answer;
}

/** `keys` are by origin. Only the interface's own is sent, and no redirect is followed, so it can reach no other. */
export async function sendMessage(
  found: Found,
  content: Content,
  keys: Map<string, string>,
  timeoutSeconds: number,
): Promise<Answer> {
  const { url: address, protocolBinding, tenant } = found.preferredInterface;
  const url = new URL(address);
  const isRpc = protocolBinding === 'JSONRPC';
  if (!isRpc)
    url.pathname = [
      url.pathname.replace(/\/$/, ''),
      ...(tenant ? [encodeURIComponent(tenant)] : []),
      'message:send',
    ].join('/');
  const key = keys.get(url.origin);
  const params = {
    tenant: tenant || undefined,
    message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [partFor(found, content)] },
  };
  const request: RequestInit = {
    method: 'POST',
    redirect: 'manual',
    headers: {
      ...(key && credentialHeader(found.card, found.skill, key)),
      'content-type': 'application/json',
      'a2a-version': '1.0',
    },
    body: JSON.stringify(isRpc ? { jsonrpc: '2.0', id: 1, method: 'SendMessage', params } : params),
  };
  const others = keys.size > 0 ? `, since yours is for ${[...keys.keys()].join(' and ')}` : '';
  const keyAdvice = key ? '' : `. No key was sent${others}. To send one, add --key ${url.origin}=KEY`;
  return readAnswer(await exchange(url.href, request, timeoutSeconds, LARGEST_ANSWER), isRpc, keyAdvice);
}
