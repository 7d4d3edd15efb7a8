// A workbook keeps a date, a percentage or a code with leading zeros as a number, and only its format tells which.
// Formats that round or group digits are not applied: they would cut a coordinate short, or make 1,200 of a civic number.

export type NumberFormat = (value: number) => string;

const DAY_S = 86_400;
/** The days from each date system's zero to 1970. */
export const EPOCHS = { 1900: 25_569, 1904: 24_107 };

/** A workbook does not spell out the formats that ECMA-376 numbers for it. These stand for those that matter. */
export function builtInCode(id: number): string {
  if (id === 9 || id === 10) return '0%';
  if (id === 46) return '[h]:mm:ss';
  if ((id >= 18 && id <= 21) || id === 45 || id === 47) return 'h:mm';
  const isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
  return isDate ? 'yyyy-mm-dd' : '';
}

const ALL_DIGITS = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 21 });

export function plainNumber(value: number): string {
  const text = String(value);
  return text.includes('e') ? ALL_DIGITS.format(value) : text;
}

const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0');

/** The fraction of a day is binary, and may fall just short of the second that was typed. */
const secondsIn = (days: number): number => Math.round(days * DAY_S);

function duration(days: number): string {
  const seconds = secondsIn(Math.abs(days));
  const parts = [seconds / 3600, (seconds / 60) % 60, ...(seconds % 60 ? [seconds % 60] : [])];
  return (days < 0 ? '-' : '') + parts.map(twoDigits).join(':');
}

export function dateText(date: Date): string {
  return date.toISOString().replace(/(?:T00:00:00)?\.\d+Z/, '');
}

function moment(days: number, epoch: number): string {
  // A time alone is a fraction of day zero. In the 1904 system, that day's midnight is also a date.
  if (days < 1 && (days > 0 || (days === 0 && epoch === EPOCHS[1900]))) return duration(days);
  const date = new Date(secondsIn(days - epoch) * 1000);
  return Number.isNaN(date.getTime()) ? String(days) : dateText(date);
}

/** Such as 00000 or 000-0000. The first place takes any digits that are left over. */
function masked(value: number, mask: string): string {
  if (!Number.isSafeInteger(value) || value < 0) return String(value);
  const places = mask.replace(/[^0]/g, '').length;
  const digits = [...String(value).padStart(places, '0')];
  return mask.replace(/0/g, (_, at) => digits.splice(0, at === 0 ? digits.length - places + 1 : 1).join(''));
}

/** Excel's own limit. */
const LONGEST_CODE = 255;

export function numberFormat(fullCode: string, epoch: number): NumberFormat {
  const code = fullCode.slice(0, LONGEST_CODE);
  const mask = code.replace(/[\\"]/g, '');
  if (/^0[0 -]*0$/.test(mask)) return (value) => masked(value, mask);
  // What is quoted, escaped or in brackets is a label, a colour or a locale.
  const [symbols = ''] = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|standard/gi, '').split(';');
  if (symbols.includes('[')) return duration;
  if (/[ymdhs]/i.test(symbols) && !/#|(?<![.0])0/.test(symbols)) return (days) => moment(days, epoch);
  return symbols.includes('%') ? (value) => `${Number((value * 100).toPrecision(15))}%` : plainNumber;
}
