import { setImmediate as nextTurn } from 'node:timers/promises';

/** Enough to share each round trip's cost, and few enough that other requests get their turn in between. */
const AT_ONCE = 32;

/** Runs many searches, a few at a time, and keeps their order. */
export async function inBatches<Input, Output>(
  inputs: Input[],
  searchOne: (input: Input) => Promise<Output>,
): Promise<Output[]> {
  const outputs: Output[] = [];
  for (let start = 0; start < inputs.length; start += AT_ONCE) {
    outputs.push(...(await Promise.all(inputs.slice(start, start + AT_ONCE).map(searchOne))));
    await nextTurn();
  }
  return outputs;
}
