/** A full spelling, then what else stands for it in any name. */
export const SPELLINGS = `
fort ft
township twp twnshp
county cty
regional reg
lake lk lac
river riviere
creek crk
station stn
university univ
north nord
south sud
east est
west ouest
northeast ne
northwest nw
southeast se
southwest sw
and et
1 first premier premiere
2 second seconde deuxieme
3 third troisieme
4 fourth quatrieme
5 fifth cinquieme
6 sixth sixieme
7 seventh septieme
8 eighth huitieme
9 ninth neuvieme
10 tenth dixieme
11 eleventh onzieme
12 twelfth douzieme
13 thirteenth treizieme
14 fourteenth quatorzieme
15 fifteenth quinzieme
16 sixteenth seizieme
17 seventeenth
18 eighteenth
19 nineteenth
20 twentieth vingtieme
30 thirtieth trentieme
40 fortieth quarantieme
`;

/** Two words that are read as one. */
export const PHRASES = `
rangeroad range road
townshiproad township road
countyroad county road
regionalroad regional road
concession concession road
sideroad side road
rondpoint rond point
coop court op
northeast north east
northwest north west
southeast south east
southwest south west
`;

/** A direction as it is displayed, then the words for it. Single letters are directions only in context. */
export const DIRECTIONS = `
N north n
S south s
E east e
W west w o
NE northeast
NW northwest no
SE southeast
SW southwest so
`;

export const PARTICLES = 'de du des la le les l d au aux the of';

export const UNIT_WORDS =
  'apt apartment app appt appartement unit unite suite ste bureau local room rm piece office ph penthouse logement';

/** Units without a number. They count only after the street. */
export const UNNUMBERED_UNITS = 'basement bsmt trlr upper lower rear upstairs downstairs';

/** Civic numbers that are spelt out, from 1. */
export const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve';

export const TOWN_PREPOSITIONS = 'in a near';

export const CROSSING_WORDS = 'and at coin angle x';

export const CROSSING_OPENERS = 'corner intersection coin angle at au a l the of de des du rues';
