import type { PoiGroup } from './poi-kinds';

export interface Palette {
  land: string;
  water: string;
  park: string;
  wood: string;
  sand: string;
  /** Schools, hospitals, industry and airports. */
  grounds: string;
  building: string;
  road: string;
  majorRoad: string;
  highway: string;
  casing: string;
  boundary: string;
  label: string;
  quietLabel: string;
  waterLabel: string;
  halo: string;
  pois: Record<PoiGroup, string>;
  /** Taken in turn. */
  overlays: string[];
}

export const MODES = ['light', 'dark'] as const;
export const STYLES = ['base', 'muted', 'outdoor', 'contrast'] as const;

export type Mode = (typeof MODES)[number];
export type StyleName = (typeof STYLES)[number];

const LIGHT: Pick<Palette, 'pois' | 'overlays'> = {
  pois: {
    food: '#b4590a',
    shop: '#2a6fb0',
    health: '#c2353f',
    nature: '#2c7a3f',
    transport: '#3b55b5',
    civic: '#66588c',
    culture: '#a83c8c',
  },
  overlays: ['#c22f5b', '#1f62c4', '#b35c00', '#7a3fc0', '#00796b'],
};
const DARK: Pick<Palette, 'pois' | 'overlays'> = {
  pois: {
    food: '#e8a765',
    shop: '#7db6ea',
    health: '#f08c92',
    nature: '#7dc790',
    transport: '#98abf5',
    civic: '#b3a7d9',
    culture: '#e397cf',
  },
  overlays: ['#ff8fae', '#82b5ff', '#ffb85c', '#c6a2ff', '#5fd6c4'],
};

function allIn(colour: string): Palette['pois'] {
  return {
    food: colour,
    shop: colour,
    health: colour,
    nature: colour,
    transport: colour,
    civic: colour,
    culture: colour,
  };
}

export const PALETTES: Record<StyleName, Record<Mode, Palette>> = {
  base: {
    light: {
      land: '#f3f0e9',
      water: '#a9d2e8',
      park: '#cde6bf',
      wood: '#bcdcb0',
      sand: '#f3e9c6',
      grounds: '#ebe5dc',
      building: '#d2cabc',
      road: '#ffffff',
      majorRoad: '#fff4d1',
      highway: '#f9cd85',
      casing: '#cfc7b8',
      boundary: '#9a8fa6',
      label: '#2f3338',
      quietLabel: '#666a70',
      waterLabel: '#35688c',
      halo: '#fbfaf6',
      ...LIGHT,
    },
    dark: {
      land: '#20242b',
      water: '#0f1c2b',
      park: '#1f3329',
      wood: '#1b2f24',
      sand: '#33312a',
      grounds: '#272b33',
      building: '#454c59',
      road: '#474e5c',
      majorRoad: '#687182',
      highway: '#86704a',
      casing: '#16191e',
      boundary: '#767f94',
      label: '#e2e6ec',
      quietLabel: '#a3abb8',
      waterLabel: '#6f9cc6',
      halo: '#181b21',
      ...DARK,
    },
  },
  muted: {
    light: {
      land: '#f2f2f2',
      water: '#cfcfcf',
      park: '#e4e4e4',
      wood: '#dfdfdf',
      sand: '#ececec',
      grounds: '#ececec',
      building: '#d9d9d9',
      road: '#ffffff',
      majorRoad: '#ffffff',
      highway: '#fafafa',
      casing: '#d0d0d0',
      boundary: '#a3a3a3',
      label: '#484848',
      quietLabel: '#707070',
      waterLabel: '#606060',
      halo: '#f7f7f7',
      ...LIGHT,
      pois: allIn('#767676'),
    },
    dark: {
      land: '#242424',
      water: '#121212',
      park: '#2b2b2b',
      wood: '#2e2e2e',
      sand: '#292929',
      grounds: '#292929',
      building: '#383838',
      road: '#3b3b3b',
      majorRoad: '#4a4a4a',
      highway: '#5a5a5a',
      casing: '#1a1a1a',
      boundary: '#6b6b6b',
      label: '#c9c9c9',
      quietLabel: '#9a9a9a',
      waterLabel: '#858585',
      halo: '#1c1c1c',
      ...DARK,
      pois: allIn('#949494'),
    },
  },
  outdoor: {
    light: {
      land: '#eaeedb',
      water: '#8cc4d6',
      park: '#b5d99c',
      wood: '#93c487',
      sand: '#f0e2ae',
      grounds: '#e2e2cd',
      building: '#c9c3ad',
      road: '#fdfcf4',
      majorRoad: '#f7e7b4',
      highway: '#e8a868',
      casing: '#b5b296',
      boundary: '#8a7a66',
      label: '#2c3524',
      quietLabel: '#59614b',
      waterLabel: '#1f5c73',
      halo: '#f5f7ea',
      ...LIGHT,
    },
    dark: {
      land: '#1e261f',
      water: '#0d2229',
      park: '#254129',
      wood: '#1c3a23',
      sand: '#383524',
      grounds: '#262d25',
      building: '#3b4437',
      road: '#3f493c',
      majorRoad: '#5a624b',
      highway: '#8c6d3f',
      casing: '#141a14',
      boundary: '#80876b',
      label: '#e3e9d8',
      quietLabel: '#a7b199',
      waterLabel: '#6eabba',
      halo: '#161d17',
      ...DARK,
    },
  },
  contrast: {
    light: {
      land: '#ffffff',
      water: '#7db8f0',
      park: '#b4e6a8',
      wood: '#9bdb92',
      sand: '#fbeeb0',
      grounds: '#efefef',
      building: '#a8a8a8',
      road: '#ffffff',
      majorRoad: '#ffe45c',
      highway: '#ff9a3d',
      casing: '#2b2b2b',
      boundary: '#000000',
      label: '#000000',
      quietLabel: '#1a1a1a',
      waterLabel: '#002b66',
      halo: '#ffffff',
      ...LIGHT,
    },
    dark: {
      land: '#000000',
      water: '#0b3a73',
      park: '#0c3d17',
      wood: '#0a3313',
      sand: '#3d3510',
      grounds: '#161616',
      building: '#555555',
      road: '#7d7d7d',
      majorRoad: '#b8a63a',
      highway: '#e08a2e',
      casing: '#000000',
      boundary: '#ffffff',
      label: '#ffffff',
      quietLabel: '#f0f0f0',
      waterLabel: '#b5d8ff',
      halo: '#000000',
      ...DARK,
    },
  },
};
