/** Nothing if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Code that walks a value, `JSON.stringify` included, runs out of stack some thousands of levels down. */
export const DEEPEST_JSON = 64;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('"\\,[]{}', (mark) =>
  mark.charCodeAt(0),
);

interface JsonMeasure {
  deepest: number;
  /** Lists and objects. */
  containers: number;
  /** An empty list or object counts twice. */
  values: number;
}

/** What a text would become if it were parsed, which can take forty times its size. */
export function measureJson(text: string): JsonMeasure {
  let [depth, deepest, containers, commas, isInString] = [0, 0, 0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) isInString = !isInString;
    else if (isInString) at += code === BACKSLASH ? 1 : 0;
    else if (code === COMMA) commas++;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      containers++;
      deepest = Math.max(deepest, ++depth);
    }
  }
  return { deepest, containers, values: 1 + commas + containers };
}

/**
 * A schema keeps a note of every value that it refuses, at a kilobyte each. So only a reader that counts a list
 * before it looks inside may take the larger number, which the dashboard's 200 rows of 500 cells come near.
 */
export const MOST_VALUES = { unchecked: 10_000, counted: 120_000 };

/** Why a request's JSON is too much to parse, if it is. It continues a sentence. */
export function jsonExcess(text: string, mostValues = MOST_VALUES.unchecked): string | undefined {
  const { deepest, values } = measureJson(text);
  if (deepest > DEEPEST_JSON) return `is nested more than ${DEEPEST_JSON} levels deep`;
  return values > mostValues ? `holds more than ${mostValues.toLocaleString('en-CA')} values` : undefined;
}
