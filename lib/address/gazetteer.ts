import { append, minBy, unique } from '@/lib/collections';
import { type Box, boxAround } from '@/lib/geo/box';
import type { Country } from '@/lib/geo/country';
import { distance, type Point } from '@/lib/geo/point';
import { PROVINCES, type ProvinceCode } from '@/lib/geo/provinces';
import { BoxIndex } from '@/lib/geo/spatial-index';
import type { KnownWords } from './grammar';
import { Lexicon } from './lexicon';
import { type Place, spellingsOf } from './place';
import { FORMER_CITIES, NICKNAMES } from './vocabulary/former-cities';
import { setOf } from './vocabulary/table';
import { UNIT_WORDS } from './vocabulary/words';
import { keysOf, nameKey, SPELLING, tokenize, wordsOf } from './words';

/** A locality, merged from every source that has it. */
export interface Town {
  place: Place;
  point: Point;
  keys: Set<string>;
  /** Those of its keys that name a part of it whose whereabouts are not known. */
  partKeys?: Set<string>;
  /** The former cities and boroughs inside it. */
  formerCities?: Town[];
  /** The city that it is a part of. */
  parent: Town | undefined;
  /** Its parent is a matter of record, not judged by distance. */
  isFormerCity: boolean;
  /** Metres from its centre to the edge of its built-up area, judged by population. */
  reach: number;
}

interface NamedTown {
  key: string;
  town: Town;
}

const MOST_COMPLETIONS = 60;
/** Whose name and point are displayed when sources differ. */
const SOURCE_ORDER = ['nrcan_cgndb', 'geonames'];
const SAME_TOWN_WITHIN = 15_000;
const FORMER_CITY_WITHIN = 45_000;
const FORMER_CITY_REACH = 7_000;
/** How many times a city's reach away a neighbourhood, or a place of unknown kind, may be and still be in it. */
const PART_LEEWAY = 2.5;
const SETTLEMENT_LEEWAY = 1.2;
/** Their boundaries follow rivers with towns on both banks. The other boundaries are survey lines or wilderness. */
const RIVER_PROVINCES = setOf('ON QC NB NS');

function reachOf({ population, category }: Place): number {
  return Math.max(category === 'part' ? 1_200 : 600, Math.sqrt(population) * 10);
}

function remoteness({ point: centre, place, parent, reach }: Town, point: Point): number {
  // A name with no population, anywhere near a city, is far likelier a neighbourhood than a town.
  const doubt = place.category === 'settlement' && place.population === 0 ? 2_000 : 0;
  // A former city vouches for its parent only nearby.
  return (distance(centre, point) + doubt) / (parent ? reach / 2 : reach);
}

function sourceRank({ source }: Place): number {
  return SOURCE_ORDER.includes(source) ? SOURCE_ORDER.indexOf(source) : SOURCE_ORDER.length;
}

/** The towns, postal areas and provinces. They are few and every search needs them, so they stay in memory. */
export class Gazetteer implements KnownWords {
  private readonly byKey = new Map<string, Town[]>();
  private readonly bySourceId = new Map<string, Town>();
  private readonly postalAreas = new Map<string, Place>();
  private readonly regions = new Map<string | null, Place>();
  private readonly byPoint: BoxIndex<Town>;
  /** Towns and urban postal areas, whose provinces are known. */
  private readonly witnesses: BoxIndex<Place>;
  private byStart: Map<string, NamedTown[]> | undefined;
  private readonly words: Lexicon;

  constructor(
    places: readonly Place[],
    readonly country: Country,
  ) {
    for (const place of places.toSorted((a, b) => sourceRank(a) - sourceRank(b))) {
      if (place.layer === 'locality') this.addLocality(place);
      else if (place.layer === 'postalcode') this.postalAreas.set(place.name, place);
      else if (place.layer === 'region') this.regions.set(place.region, place);
    }
    const towns = unique(this.bySourceId.values());
    this.byPoint = new BoxIndex(towns, ({ point }) => [...point, ...point]);
    const urban = [...this.postalAreas.values()].filter(({ name }) => name.charAt(1) !== '0');
    this.witnesses = new BoxIndex([...towns.map(({ place }) => place), ...urban], ({ lng, lat }) => [
      lng,
      lat,
      lng,
      lat,
    ]);
    for (const named of this.byKey.values()) named.sort((a, b) => b.place.population - a.place.population);
    this.linkFormerCities();
    for (const [nickname = '', name = ''] of NICKNAMES.trim()
      .split('\n')
      .map((line) => line.split(' | '))) {
      const [town] = this.named(nameKey(name));
      if (town) this.addName(town, nickname);
    }
    const cities = new BoxIndex(
      towns.filter(({ place }) => place.category === 'town'),
      ({ point, reach }) => boxAround(point, reach * PART_LEEWAY),
    );
    for (const town of towns) this.linkParent(town, cities);
    const names = [
      ...towns.map(({ place }) => place.name),
      ...Object.values(PROVINCES).flatMap(({ names }) => [names.en, names.fr]),
    ];
    const words = [...SPELLING.keys(), ...setOf(UNIT_WORDS), ...names.flatMap(tokenize).map(({ folded }) => folded)];
    this.words = Lexicon.of([...words, 'canada'].filter((word) => word.length >= 3));
  }

  readonly isTown = (key: string): boolean => this.byKey.has(key);

  readonly corrections = (folded: string): string[] =>
    folded.length >= 2 && /^[a-z]+$/.test(folded) && !SPELLING.has(folded)
      ? this.words.neighbours(folded).filter((word) => word.length > 4 || SPELLING.has(word))
      : [];

  /** Largest first. */
  named(key: string): readonly Town[] {
    return this.byKey.get(key) ?? [];
  }

  /** The largest towns whose own name, not an alias, starts this way. */
  startingWith(prefix: string): readonly NamedTown[] {
    if (!this.byStart) {
      this.byStart = new Map();
      for (const town of unique(this.bySourceId.values()).sort((a, b) => b.place.population - a.place.population)) {
        for (const key of unique(
          [town.place.name, ...Object.values(town.place.names ?? {})].flatMap((name) => keysOf(wordsOf(name))),
        )) {
          for (const start of unique([key.slice(0, 1), key.slice(0, 2)])) append(this.byStart, start, { key, town });
        }
      }
    }
    const found: NamedTown[] = [];
    for (const named of this.byStart.get(prefix.slice(0, 2)) ?? []) {
      if (named.key.startsWith(prefix) && found.push(named) === MOST_COMPLETIONS) break;
    }
    return found;
  }

  /** The town of this name that a record at this point would mean. */
  namedNear(name: string, point: Point): Town | undefined {
    const key = nameKey(name);
    const near = this.named(key).filter(
      (town) => !town.partKeys?.has(key) && distance(town.point, point) < 25_000 + town.reach * 4,
    );
    return minBy(near, (town) => distance(town.point, point) / town.reach);
  }

  misspeltNear(name: string, point: Point): Town | undefined {
    const tokens = tokenize(name);
    const respelt = tokens.flatMap((token, at) =>
      this.corrections(token.folded).map((word) => tokens.map(({ folded }) => folded).with(at, word)),
    );
    return respelt.map((words) => this.namedNear(words.join(' '), point)).find(Boolean);
  }

  /** The merged town that a stored locality belongs to. */
  townOf(place: Place): Town | undefined {
    return this.bySourceId.get(`${place.source}:${place.sourceId}`);
  }

  postalArea(postcode: string): Place | undefined {
    return this.postalAreas.get(postcode.slice(0, 3));
  }

  region(code: ProvinceCode): Place | undefined {
    return this.regions.get(code);
  }

  inBox(box: Box): Town[] {
    return this.byPoint.overlapping(box);
  }

  within(point: Point, metres: number): Town[] {
    return this.inBox(boxAround(point, metres)).filter((town) => distance(town.point, point) <= metres);
  }

  /** The town, never a neighbourhood, that a point most likely belongs to, by size and distance. */
  likeliestTown(point: Point, accepts: (town: Town) => boolean = () => true): Town | undefined {
    for (let metres = 40_000; metres < 3_000_000; metres *= 4) {
      const towns = this.within(point, metres).filter((town) => accepts(town.parent ?? town));
      const likeliest = minBy(
        towns.filter((town) => town.place.category !== 'part' || town.isFormerCity),
        (town) => remoteness(town, point),
      );
      if (likeliest) return likeliest.parent ?? likeliest;
    }
    return undefined;
  }

  /** The province of a point in Canada, where no imported boundary tells. */
  provinceAt(point: Point): ProvinceCode | undefined {
    const around = this.country.provincesAround(point);
    if (around.length < 2 || !around.every((code) => RIVER_PROVINCES.has(code))) return around[0];
    const witnesses = this.witnesses
      .overlapping(boxAround(point, 6_000))
      .filter(({ region }) => region && around.includes(region));
    return minBy(witnesses, ({ lng, lat }) => distance([lng, lat], point))?.region ?? around[0];
  }

  private addLocality(place: Place): void {
    const point: Point = [place.lng, place.lat];
    const within = place.category === 'part' ? 3_000 : SAME_TOWN_WITHIN;
    const same = this.named(nameKey(place.name)).find(
      (town) =>
        distance(town.point, point) < within + (place.category === 'part' ? 0 : town.reach) &&
        (!place.region || town.place.region === place.region),
    );
    const town = same ?? {
      place: { ...place },
      point,
      keys: new Set<string>(),
      parent: undefined,
      isFormerCity: false,
      reach: 0,
    };
    if (same) {
      const kept = same.place;
      kept.aliases = unique([...(kept.aliases ?? []), ...spellingsOf(place)]);
      if (place.names) kept.names = { ...place.names, ...kept.names };
      kept.population ||= place.population;
      if (kept.category === 'settlement') kept.category = place.category;
    }
    town.reach = reachOf(town.place);
    this.bySourceId.set(`${place.source}:${place.sourceId}`, town);
    for (const spelling of spellingsOf(place)) this.addName(town, spelling);
  }

  private addName(town: Town, name: string): void {
    for (const key of keysOf(wordsOf(name))) {
      if (key && !town.keys.has(key)) append(this.byKey, key, town);
      town.keys.add(key);
    }
  }

  private linkFormerCities(): void {
    for (const line of FORMER_CITIES.trim().split('\n')) {
      const [region, cityName = '', parts = ''] = line.split(' | ');
      const city = this.named(nameKey(cityName)).find(({ place }) => place.region === region);
      if (!city) continue;
      for (const name of parts.split(', ')) {
        const part: Town | undefined = this.named(nameKey(name)).find(
          ({ point }) => distance(point, city.point) < FORMER_CITY_WITHIN,
        );
        // With no point of its own, the old name still leads to the city.
        if (!part) {
          this.addName(city, name);
          city.partKeys = new Set([...(city.partKeys ?? []), ...keysOf(wordsOf(name))]);
        } else if (part !== city) {
          city.formerCities = [...(city.formerCities ?? []), part];
          Object.assign(part.place, { category: 'part', city: city.place.name });
          Object.assign(part, { parent: city, isFormerCity: true, reach: Math.max(part.reach, FORMER_CITY_REACH) });
        }
      }
    }
  }

  private linkParent(town: Town, cities: BoxIndex<Town>): void {
    const { place, point } = town;
    if (town.parent || place.category === 'town') return;
    const isCity = (other: Town): boolean => other.place.category === 'town' && other.place.region === place.region;
    const stated = place.city ? this.namedNear(place.city, point) : undefined;
    const nearby = cities.overlapping([...point, ...point]).filter((other) => isCity(other) && !other.parent);
    const city =
      stated && isCity(stated) ? stated : minBy(nearby, (other) => distance(other.point, point) / other.reach);
    const leeway = place.category === 'part' ? PART_LEEWAY : SETTLEMENT_LEEWAY;
    if (!city || (city !== stated && distance(city.point, point) > city.reach * leeway)) return;
    town.parent = city;
    Object.assign(place, { category: 'part', city: city.place.name });
    town.reach = reachOf(place);
  }
}
