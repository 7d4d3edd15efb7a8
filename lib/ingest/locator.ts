import { plainCityName, shortCityName } from '@/lib/address/city-name';
import type { Gazetteer, Town } from '@/lib/address/gazetteer';
import type { Place } from '@/lib/address/place';
import { parseRegion } from '@/lib/address/region';
import { getOrCreate, minBy, unique } from '@/lib/collections';
import { distance, type Point } from '@/lib/geo/point';
import { type Polygon, signedArea } from '@/lib/geo/polygon';
import type { ProvinceCode } from '@/lib/geo/provinces';
import { AreaIndex } from '@/lib/geo/spatial-index';
import { type Ballot, CityVotes } from './city-votes';
import type { Whereabouts } from './records';

export interface Boundary {
  layer: string;
  name: string;
  province: ProvinceCode | null;
  polygons: Polygon[];
}

export type Location = Pick<Place, 'city' | 'areas' | 'region' | 'population'>;

const SAME_TOWN_WITHIN = 5_000;
/** Beyond a town's edge by more than this, a record is in no town. */
const FARTHEST_GUESS = 50_000;
const MOST_REMEMBERED = 1_000_000;

function cellOf([lng, lat]: Point, perDegree: number): number {
  return Math.round(lng * perDegree) * 90 * perDegree + Math.round(lat * perDegree);
}

/** The known town that a record's city field means, through titles, stray capitals and one typo. */
export function statedTown(gazetteer: Gazetteer, field: string, point: Point): Town | undefined {
  const name = plainCityName(field);
  return (
    gazetteer.namedNear(name, point) ??
    gazetteer.namedNear(shortCityName(name), point) ??
    gazetteer.misspeltNear(name, point)
  );
}

/** Whether a city field could be a town's name at all. */
export function isCityName(field: string): boolean {
  const name = plainCityName(field);
  return /\p{L}{2}/u.test(name) && name.length <= 80 && !parseRegion(name) && !/^canada$/i.test(name);
}

/**
 * Gives each record its city and province. The city is, in order: the municipal boundary around it, its own field,
 * the operator's `--city`, the vote of the records nearby, or the likeliest town.
 */
export class Locator {
  private readonly municipalities: AreaIndex<{ name: string; size: number }>;
  private readonly provinces: AreaIndex<ProvinceCode | null>;
  /** Outside a town's known boundary, that town is never the guess. */
  private readonly bounded = new Set<Town>();
  private votes: CityVotes | undefined;
  private readonly towns = new Map<string, Map<number, Town | null>>();
  private readonly guesses = new Map<number, { town: Town | undefined }>();
  private readonly provincesAround = new Map<number, ProvinceCode[]>();

  constructor(
    private readonly gazetteer: Gazetteer,
    boundaries: Boundary[],
    private readonly ballots: Ballot[],
    private readonly givenCity: string | undefined,
  ) {
    const municipal = boundaries.filter(({ layer }) => layer === 'municipalities');
    this.municipalities = new AreaIndex(
      municipal.map(({ name, polygons }) => {
        const size = polygons.reduce((sum, [outer = []]) => sum + Math.abs(signedArea(outer)), 0);
        return { value: { name: plainCityName(name), size }, polygons };
      }),
    );
    this.provinces = new AreaIndex(
      boundaries
        .filter(({ layer }) => layer === 'provinces')
        .map(({ province, polygons }) => ({ value: province, polygons })),
    );
    for (const { name, polygons } of municipal) {
      const corner = polygons[0]?.[0]?.[0];
      const town = corner && gazetteer.namedNear(plainCityName(name), corner);
      if (town) this.bounded.add(town);
    }
  }

  municipalityAt(point: Point): string | undefined {
    return minBy(this.municipalities.containing(point), ({ size }) => size)?.name;
  }

  /** Whether a town of this name is at the point. */
  isKnownTown(name: string, point: Point): boolean {
    const town = this.gazetteer.namedNear(name, point);
    return town !== undefined && !town.parent && distance(town.point, point) < town.reach + SAME_TOWN_WITHIN;
  }

  /** A lake or a mountain is in a town only if it is well inside it. */
  locate(point: Point, stated?: Whereabouts, isNatural = false): Location {
    const own = stated?.city ? this.townNamed(stated.city, point) : undefined;
    const bounded = this.municipalityAt(point);
    const given = bounded ?? (own ? undefined : this.givenCity);
    let town = given ? this.townNamed(given, point) : own?.isFormerCity ? own.parent : own;
    if (!given && !town) {
      const guess = this.guess(point);
      town = guess && distance(guess.point, point) < guess.reach + (isNatural ? 0 : FARTHEST_GUESS) ? guess : undefined;
    }
    // GeoNames lacks some accents that the official sources have.
    const statedName =
      town === own && stated?.city && /[À-ÿ]/.test(stated.city) ? plainCityName(stated.city) : undefined;
    const isAccented = statedName?.normalize('NFD').replace(/\p{M}/gu, '') === town?.place.name;
    const city = bounded ?? (isAccented ? statedName : town?.place.name) ?? given ?? null;
    const areas = unique([
      own?.place.name,
      town?.place.name,
      town?.parent?.place.name,
      ...(stated?.areas ?? []).map((area) => this.townNamed(area, point)?.place.name),
    ]);
    const others = areas.filter((name) => name !== undefined).filter((name) => name !== city);
    return {
      city,
      areas: others.length > 0 ? others : null,
      region: this.provinceAt(point, town?.place.region ?? stated?.region),
      population: (town?.parent ?? town)?.place.population ?? 0,
    };
  }

  provinceAt(point: Point, claimed?: ProvinceCode | null): ProvinceCode | null {
    const [bounded] = this.provinces.containing(point);
    if (bounded) return bounded;
    const around = getOrCreate(this.provincesAround, cellOf(point, 50), () =>
      this.gazetteer.country.provincesAround(point),
    );
    if (claimed && around.includes(claimed)) return claimed;
    return (around.length > 1 ? this.gazetteer.provinceAt(point) : around[0]) ?? null;
  }

  private townNamed(field: string, point: Point): Town | undefined {
    const byCell = getOrCreate(this.towns, field, () => new Map<number, Town | null>());
    return getOrCreate(byCell, cellOf(point, 10), () => statedTown(this.gazetteer, field, point) ?? null) ?? undefined;
  }

  /** Put off until a record names no city, which in an address register is never. */
  private countVotes(): CityVotes {
    return new CityVotes(
      this.ballots.flatMap((ballot) => {
        const town = this.townNamed(ballot.city, ballot.point);
        const city = town?.parent ?? town;
        return city && !this.bounded.has(city) ? [{ ...ballot, city: city.place.name }] : [];
      }),
    );
  }

  /** One guess serves everything within about fifty metres. */
  private guess(point: Point): Town | undefined {
    if (this.guesses.size > MOST_REMEMBERED) this.guesses.clear();
    return getOrCreate(this.guesses, cellOf(point, 1_000), () => {
      this.votes ??= this.countVotes();
      const voted = this.votes.winnerAt(point);
      if (voted) return { town: this.townNamed(voted, point) };
      const region = this.provinceAt(point);
      const accepts = (town: Town): boolean => town.place.region === region && !this.bounded.has(town);
      return { town: this.gazetteer.likeliestTown(point, accepts) };
    }).town;
  }
}
