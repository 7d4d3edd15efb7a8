// This agent answers at once and keeps no tasks. A question about them must still be well formed.
import { z } from 'zod';
import { noSuchTask, readParams } from './a2a-errors';

const STATES = [
  'UNSPECIFIED',
  'SUBMITTED',
  'WORKING',
  'COMPLETED',
  'FAILED',
  'CANCELED',
  'INPUT_REQUIRED',
  'REJECTED',
  'AUTH_REQUIRED',
];

// ProtoJSON allows a number in quotes, and an enum's number in place of its name.
const count = z.union(
  [
    z.int(),
    z
      .string()
      .regex(/^-?\d+$/)
      .transform(Number),
  ],
  'must be a whole number',
);
const state = z.literal([...STATES.map((name) => `TASK_STATE_${name}`), ...STATES.keys()], 'must be a task state');
const historyLength = count.pipe(z.number().min(0)).nullish();

const taskParams = z.object({ id: z.string().min(1), historyLength });
const listParams = z.object({
  contextId: z.string().nullish(),
  status: state.nullish(),
  pageSize: count.pipe(z.number().min(1).max(100)).nullish(),
  pageToken: z.literal('', 'is not a token that this agent gave').nullish(),
  statusTimestampAfter: z.iso.datetime({ offset: true }).nullish(),
  historyLength,
});

export function findTask(params: unknown): never {
  readParams(taskParams, params);
  throw noSuchTask();
}

export function listTasks(params: unknown): object {
  return { tasks: [], nextPageToken: '', pageSize: readParams(listParams, params).pageSize ?? 50, totalSize: 0 };
}
