export const PROVINCE_CODES = ['AB', 'BC', 'MB', 'NB', 'NL', 'NS', 'NT', 'NU', 'ON', 'PE', 'QC', 'SK', 'YT'] as const;

export type ProvinceCode = (typeof PROVINCE_CODES)[number];

interface Province {
  names: { en: string; fr: string } & Record<string, string>;
  /** Older abbreviations and other spellings that people still write. */
  aliases: string[];
  /** The first letters of its postal codes. */
  postalLetters: string;
  geonamesCode: string;
  /** Statistics Canada's standard geographical code. */
  statcanCode: string;
}

function province(en: string, fr: string, codes: string, aliases: string, names = {}): Province {
  const [postalLetters = '', geonamesCode = '', statcanCode = ''] = codes.split(' ');
  return { names: { en, fr, ...names }, aliases: aliases.split('|'), postalLetters, geonamesCode, statcanCode };
}

export const PROVINCES: Record<ProvinceCode, Province> = {
  AB: province('Alberta', 'Alberta', 'T 01 48', 'Alta|Alb'),
  BC: province('British Columbia', 'Colombie-Britannique', 'V 02 59', 'C.-B.'),
  MB: province('Manitoba', 'Manitoba', 'R 03 46', 'Man'),
  NB: province('New Brunswick', 'Nouveau-Brunswick', 'E 04 13', 'N.-B.'),
  NL: province(
    'Newfoundland and Labrador',
    'Terre-Neuve-et-Labrador',
    'A 05 10',
    'Newfoundland|Labrador|Nfld|NF|Terre-Neuve|T.-N.-L.|T.-N.',
  ),
  NS: province('Nova Scotia', 'Nouvelle-Écosse', 'B 07 12', 'N.-É.'),
  NT: province('Northwest Territories', 'Territoires du Nord-Ouest', 'X 13 61', 'NWT|T.N.-O.'),
  NU: province('Nunavut', 'Nunavut', 'X 14 62', 'Nvt', { iu: 'ᓄᓇᕗᑦ' }),
  ON: province('Ontario', 'Ontario', 'KLMNP 08 35', 'Ont'),
  PE: province('Prince Edward Island', 'Île-du-Prince-Édouard', 'C 09 11', 'PEI|Î.-P.-É.'),
  QC: province('Quebec', 'Québec', 'GHJ 10 24', 'PQ|Que'),
  SK: province('Saskatchewan', 'Saskatchewan', 'S 11 47', 'Sask'),
  YT: province('Yukon', 'Yukon', 'Y 12 60', 'Yukon Territory|YK|Yn'),
};

export function provinceOfGeonamesCode(code: string): ProvinceCode | undefined {
  return PROVINCE_CODES.find((province) => PROVINCES[province].geonamesCode === code);
}

export function provinceOfPostcode(postcode: string): ProvinceCode | undefined {
  // The two territories share a letter.
  if (postcode.startsWith('X')) return /^X0[ABC]/.test(postcode) ? 'NU' : 'NT';
  return PROVINCE_CODES.find((province) => PROVINCES[province].postalLetters.includes(postcode.charAt(0)));
}
