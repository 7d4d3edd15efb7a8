/** Text that often surrounds an address and is never part of where it is. */
const NOISE = new RegExp(
  [
    String.raw`(?:\b(?:e-?mail|courriel) ?: ?)?(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+`,
    String.raw`(?:https?://|\bwww\.)[^\s,]+`,
    String.raw`(?:\b(?:t[eé]l(?:[eé]phone)?|phone|ph|fax|cell|t[eé]l[eé]c|[tfp])[.: ]{1,3})?(?:\+?\b1[ .-])?(?:\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[.-]\d{4}\b(?: ?(?:ext|poste|x)\.? ?\d+)?`,
    String.raw`\b(?:attn|attention|c/o|a/s)\b[^,\d]*`,
    String.raw`\b(?:buzzer|buzz|sonnette)(?: code)?[ :#]*\d+`,
    String.raw`\b(?:\d{1,3}(?:st|nd|rd|th|e|er|i?[eè]me)|main|ground|first|second|third) (?:floor|flr|fl|[eé]tage)\b`,
    String.raw`(?<!\p{L})(?:floor|flr|[eé]tage) \d{1,3}\b(?! (?!\d|,)\p{L}+ \p{L}+,)`,
    String.raw`\b(?:[ns][ew]|(?:north|south)[ -]?(?:east|west)) (?=corner)`,
    String.raw`(?<=\d )(?:block|blk)(?: of)?\b`,
    // A legal land description names a quarter section, not a street.
    String.raw`\b(?:(?:[ns][ew]|\d{1,2})[- ])?\d{1,2}-\d{1,3}-\d{1,2}[- ]?[we] ?[1-6]m?\b`,
  ].join('|'),
  'giu',
);

/** Wording that routes mail and says nothing of a building. */
const MAIL_ONLY = new RegExp(
  [
    String.raw`\b(?:(?:p\.? ?o\.? ?|post office )?box|c\.? ?p\.?|case postale|casier postal|bo[iî]te postale|bag)[ #]*\d+\b(?:,? (?:stn|station|succ|succursale|rpo)\b\.? [\p{L}'-]+)?`,
    // "RR 230" is a range road, and so is any that follows a five-digit civic number.
    String.raw`(?<!\d{5} )\b(?:r\.? ?r\.?|rural route|route rurale)[ #]*(?:no\.? ?)?\d{1,2}\b(?:,? (?:stn|station|succ)\b\.? [\p{L}'-]+)?`,
    String.raw`\b(?:general delivery|poste restante|gd)\b(?:,? (?:stn|station|succ)\b\.? [\p{L}'-]+)?`,
    String.raw`\bsite \d+[a-z]?,? (?:comp|compartment)\.? \d+\b`,
  ].join('|'),
  'giu',
);

export interface Cleaned {
  text: string;
  ignored: string[];
  mailOnly: boolean;
}

export function removeNoise(input: string): Cleaned {
  const ignored: string[] = [];
  const ignore = (match: string): string => {
    ignored.push(...match.trim().split(/[\s,]+/));
    return ',';
  };
  const spaced = input
    .replace(/[\n\r\t|•·;]+/g, ', ')
    .replace(/\s+/g, ' ')
    .replaceAll('½', ' 1/2');
  const withoutNoise = spaced.replace(NOISE, ignore);
  const text = withoutNoise.replace(MAIL_ONLY, ignore);
  return { text, ignored, mailOnly: text !== withoutNoise };
}
