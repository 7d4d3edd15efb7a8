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

/** What a text would become if it were parsed, which can take forty times its size. It may arrive in pieces. */
export class JsonMeasure {
  deepest = 0;
  /** Lists and objects. */
  containers = 0;
  private commas = 0;
  private depth = 0;
  private isInString = false;
  private isEscaped = false;

  /** An empty list or object counts twice. */
  get values(): number {
    return 1 + this.commas + this.containers;
  }

  add(text: string): this {
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (this.isEscaped) this.isEscaped = false;
      else if (code === QUOTE) this.isInString = !this.isInString;
      else if (this.isInString) this.isEscaped = code === BACKSLASH;
      else if (code === COMMA) this.commas++;
      else if (code === CLOSE_LIST || code === CLOSE_OBJECT) this.depth--;
      else if (code === OPEN_LIST || code === OPEN_OBJECT) {
        this.containers++;
        this.deepest = Math.max(this.deepest, ++this.depth);
      }
    }
    return this;
  }
}

/**
 * A schema keeps a note of every value that it refuses, at a kilobyte each. So only a reader that counts a list
 * before it looks inside may take the larger number, which the dashboard's 200 rows of 500 cells come near.
 */
export const MOST_VALUES = { unchecked: 10_000, counted: 120_000 };

/** Why a request's JSON is too much to parse, if it is. It continues a sentence. */
export function jsonExcess(text: string, mostValues = MOST_VALUES.unchecked): string | undefined {
  const { deepest, values } = new JsonMeasure().add(text);
  if (deepest > DEEPEST_JSON) return `is nested more than ${DEEPEST_JSON} levels deep`;
  return values > mostValues ? `holds more than ${mostValues.toLocaleString('en-CA')} values` : undefined;
}
