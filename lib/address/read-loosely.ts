import { CIVIC, crossingWords, endsStreet } from './read-street';
import { ignoring, type Reading } from './reading';
import { isStreetType } from './street-name';
import { startsWithDigit } from './words';

/** Drops what comes before the address, usually a person or a business. */
export function skipAddressee(reading: Reading): Reading[] {
  const { name, towns } = reading;
  const readings = [reading];
  // With no number, a street must be in a named town, and not follow what looks like the address.
  const allowsBareStreet = towns.length > 0 && !startsWithDigit(name[0]?.folded ?? '');
  for (const [at, token] of name.entries()) {
    const previous = name[at - 1];
    const setApart = token.gap.includes(',');
    if (!previous) continue;
    const isNumber =
      CIVIC.test(token.folded) && at + 1 < name.length && (setApart || !startsWithDigit(previous.folded));
    if (!isNumber && !(setApart && allowsBareStreet)) continue;
    const factor = !isNumber ? 0.6 : setApart ? 0.96 : 0.92;
    readings.push(ignoring({ ...reading, name: name.slice(at) }, name.slice(0, at), factor));
  }
  return readings;
}

/** Drops what comes after the name, at places where a name can end. */
export function skipRemarks(reading: Reading): Reading[] {
  const { name, civic, cross, towns, postcode } = reading;
  const readings = [reading];
  if (cross) return readings;
  // "15 West 8th Avenue" is never 15 West with a remark.
  const mayBeAddress = !civic && CIVIC.test(name[0]?.folded ?? '');
  for (const [at, token] of name.entries()) {
    const previous = name[at - 1];
    if (!previous) continue;
    const setApart = /[,(]/.test(token.gap);
    const afterStreet = at > 1 && endsStreet(previous);
    const french = at > 1 && civic && isStreetType(name[0]?.word ?? '');
    if (!setApart && (mayBeAddress || endsStreet(token) || !(afterStreet || french))) continue;
    const remark = name.slice(at);
    // With no town recognised, the words left out are likely to be a town that we do not know.
    const located = towns.length > 0 || postcode !== undefined;
    // So too, they may be the other street of a crossing.
    const mattered = !civic && (crossingWords.has(token.word) || remark.some(endsStreet));
    const factor = (located ? 0.93 : 0.55) * (setApart || afterStreet ? 1 : 0.6) * (mattered ? 0.5 : 1);
    readings.push(ignoring({ ...reading, name: name.slice(0, at) }, remark, factor));
  }
  return readings;
}
