import { z } from 'zod';
import type { Maneuver, Trip } from './trip';

const TYPES = [
  'depart',
  'arrive',
  'turn',
  'uturn',
  'continue',
  'keep',
  'merge',
  'name_change',
  'ramp',
  'exit',
  'roundabout',
  'roundabout_exit',
  'ferry',
  'ferry_exit',
  'elevator',
  'stairs',
  'escalator',
  'building_enter',
  'building_exit',
  'other',
] as const;
const MODIFIERS = ['sharp_left', 'left', 'slight_left', 'straight', 'slight_right', 'right', 'sharp_right'] as const;

const texts = z.array(z.string()).optional();

export const stepSchema = z.object({
  type: z.enum(TYPES),
  modifier: z.enum(MODIFIERS).optional(),
  instruction: z.string(),
  streetNames: texts,
  distanceMeters: z.number(),
  durationSeconds: z.number(),
  location: z.array(z.number()),
  geometryRange: z.array(z.number()),
  roundaboutExit: z.number().optional(),
  sign: z.object({ exitNumbers: texts, branches: texts, toward: texts, names: texts }).optional(),
});

export type Step = z.infer<typeof stepSchema>;

/** By the number of the maneuver type in Valhalla's directions.proto. */
const KINDS: Record<number, [Step['type'], Step['modifier']?]> = {
  1: ['depart'],
  2: ['depart', 'right'],
  3: ['depart', 'left'],
  4: ['arrive'],
  5: ['arrive', 'right'],
  6: ['arrive', 'left'],
  7: ['name_change'],
  8: ['continue', 'straight'],
  9: ['turn', 'slight_right'],
  10: ['turn', 'right'],
  11: ['turn', 'sharp_right'],
  12: ['uturn', 'right'],
  13: ['uturn', 'left'],
  14: ['turn', 'sharp_left'],
  15: ['turn', 'left'],
  16: ['turn', 'slight_left'],
  17: ['ramp', 'straight'],
  18: ['ramp', 'right'],
  19: ['ramp', 'left'],
  20: ['exit', 'right'],
  21: ['exit', 'left'],
  22: ['keep', 'straight'],
  23: ['keep', 'right'],
  24: ['keep', 'left'],
  25: ['merge'],
  26: ['roundabout'],
  27: ['roundabout_exit'],
  28: ['ferry'],
  29: ['ferry_exit'],
  37: ['merge', 'right'],
  38: ['merge', 'left'],
  39: ['elevator'],
  40: ['stairs'],
  41: ['escalator'],
  42: ['building_enter'],
  43: ['building_exit'],
};

function signOf({ sign }: Maneuver): Step['sign'] {
  const textsOf = (elements: { text: string }[] | undefined): string[] | undefined => elements?.map(({ text }) => text);
  if (!sign || Object.keys(sign).length === 0) return undefined;
  return {
    exitNumbers: textsOf(sign.exit_number_elements),
    branches: textsOf(sign.exit_branch_elements),
    toward: textsOf(sign.exit_toward_elements),
    names: textsOf(sign.exit_name_elements),
  };
}

/** Whole numbers in the proportion of the parts, that add up to exactly the rounded total. */
function apportion(parts: number[], total: number): number[] {
  const sum = parts.reduce((a, b) => a + b, 0);
  let running = 0;
  let given = 0;
  return parts.map((part) => {
    running += part;
    const share = Math.round(total * (sum > 0 ? running / sum : 1)) - given;
    given += share;
    return share;
  });
}

export function stepsOf({ maneuvers, line, metres, seconds }: Trip): Step[] {
  const distances = apportion(
    maneuvers.map(({ length }) => length),
    metres,
  );
  const durations = apportion(
    maneuvers.map(({ time }) => time),
    seconds,
  );
  return maneuvers.map((maneuver, at) => {
    const [type, modifier] = KINDS[maneuver.type] ?? ['other'];
    return {
      type,
      modifier,
      // Valhalla's French is that of France, where one turns into a street and not onto it.
      instruction: maneuver.instruction?.replace(/(?<=à (?:gauche|droite)) dans /, ' sur ') ?? '',
      streetNames: maneuver.street_names,
      distanceMeters: distances[at] ?? 0,
      durationSeconds: durations[at] ?? 0,
      location: line[maneuver.begin_shape_index] ?? [],
      geometryRange: [maneuver.begin_shape_index, maneuver.end_shape_index],
      roundaboutExit: maneuver.roundabout_exit_count,
      sign: signOf(maneuver),
    };
  });
}
