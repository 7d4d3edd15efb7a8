export interface Civic {
  number: number;
  /** "A", "1/2", or empty. */
  suffix: string;
}

/** One civic number that a record answers to. */
export interface RecordedCivic extends Civic {
  /** As it is displayed: "43A", "89-91". */
  label: string;
  unit: string | undefined;
}

const CIVIC = String.raw`(\d{1,6})(?:\s*(1/2|½|\.5)|[\s-]?([a-z])(?![a-z\d]))?`;
const ALONE = new RegExp(`^#?${CIVIC}$`, 'i');
const AFTER_UNIT = new RegExp(
  String.raw`^(?:#|(?:unit|suite|studio|apt|ste)\.?\s*#?)?\s*([a-z]{0,2}\d*[a-z]?)(?:\s*[-,–]\s*|\s+)(${CIVIC})$`,
  'i',
);
const BEFORE_UNIT = new RegExp(
  String.raw`^(${CIVIC})\s*(?:#|,?\s*(?:unit|suite|apt|ste|local)\.?\s*|-(?=[a-z]\d))(.+)$`,
  'i',
);
const LEADING = new RegExp(String.raw`^(${CIVIC})(?:\s|$)`, 'i');
/** A wider span than this is a unit and a civic number. */
const WIDEST_RANGE = 60;

export function civicLabel({ number, suffix }: Civic): string {
  return suffix === '1/2' ? `${number} 1/2` : `${number}${suffix}`;
}

function single(text: string | undefined, unit?: string): RecordedCivic[] {
  const match = ALONE.exec(text ?? '');
  if (!match) return [];
  const [number, suffix] = [Number(match[1]), match[2] ? '1/2' : (match[3] ?? '').toUpperCase()];
  return [{ number, suffix, label: civicLabel({ number, suffix }), unit: unit?.toUpperCase() }];
}

function range(text: string): RecordedCivic[] {
  const match = /^(\d{1,6})\s*[-–]\s*(\d{1,6})$/.exec(text);
  const [low, high] = [Number(match?.[1]), Number(match?.[2])];
  if (!(low < high && high - low <= Math.min(WIDEST_RANGE, low + 10))) return [];
  const step = (high - low) % 2 === 0 ? 2 : high - low;
  if (step > 2 && step % 2 === 1 && step > 5) return [];
  const label = `${low}-${high}`;
  return Array.from({ length: (high - low) / step + 1 }, (_, i) => ({
    number: low + i * step,
    suffix: '',
    label,
    unit: undefined,
  }));
}

function one(text: string): RecordedCivic[] {
  const [after, before] = [AFTER_UNIT.exec(text), BEFORE_UNIT.exec(text)];
  const attempts = [single(text), range(text), single(after?.[2], after?.[1]), single(before?.[1], before?.[5])];
  return attempts.find((civics) => civics.length > 0) ?? [];
}

/** Reads the house number field of a record, which may hold a list, a range or a unit as well. */
export function recordedCivics(field: string): RecordedCivic[] {
  const text = field.trim().replace(/\s+/g, ' ');
  if (/^\d{1,6}$/.test(text)) return single(text);
  if (text.length > 200) return [];
  const isList = /^\d+[a-z]?(?: ?[;,/&] ?\d+[a-z]?)+$/i.test(text) || text.includes(';');
  const civics = isList ? text.split(/[;,/&]/).flatMap((part) => one(part.trim())) : one(text);
  return civics.length > 0 ? civics : single(LEADING.exec(text)?.[1]);
}
