const TITLE =
  /^(?:the )?(?:(?:corporation of the )?(?:city|town|township|village|municipality|district|hamlet) of(?: the)? |(?:ville|municipalité|village|canton|paroisse) (?:de |d['’]))/i;
const TITLE_AFTER = / (?:\((?:city|town|township|district|ville)\)|city|district|township)$/i;

/** Data in capitals or in lower case is given ordinary capitals; anything else is as its author meant it. */
export function withCapitals(text: string): string {
  if (text !== text.toUpperCase() && text !== text.toLowerCase()) return text;
  return text
    .toLowerCase()
    .replace(/(?<![\p{L}\d])(?<!\p{L}\p{L}['’])\p{L}/gu, (letter) => letter.toUpperCase())
    .replace(/\b(?:[NS][ew]|\d+[a-d])\b/g, (word) => word.toUpperCase())
    .replace(/(?<=[ -])(?:De|Du|Des|Sur)(?=[ -])|(?<=[ -])[DL](?=['’])|(?<=de )La(?= )/g, (particle) =>
      particle.toLowerCase(),
    )
    .replace(/\bMc\p{L}/gu, (start) => `Mc${start.charAt(2).toUpperCase()}`);
}

/** "Waterloo" for "City of Waterloo" or "waterloo, ON". */
export function plainCityName(text: string): string {
  return withCapitals(
    text
      .replace(/[,;].*/, '')
      .trim()
      .replace(TITLE, ''),
  );
}

/** "North Vancouver" for "North Vancouver District". It is an alias only: Dawson City keeps its name. */
export function shortCityName(name: string): string {
  return name.replace(TITLE_AFTER, '');
}
