import type { Verdict } from '@/lib/spreadsheets/geocode-table';
import type { Tone } from '../parts';

/** In the order in which rows are listed. A map cannot read the page's colours, so it has its own. */
export const VERDICTS: { verdict: Verdict; tone: Tone; dot?: string }[] = [
  { verdict: 'doubtful', tone: 'warning', dot: '#d98a00' },
  { verdict: 'approximate', tone: 'water', dot: '#2f86c4' },
  { verdict: 'not found', tone: 'bad' },
  { verdict: 'no address', tone: 'plain' },
  { verdict: 'good', tone: 'good', dot: '#2f9a5e' },
];
