import { type Box, boxOf, padBox } from './box';
import type { Point } from './point';
import type { Polygon } from './polygon';
import type { ProvinceCode } from './provinces';
import { AreaIndex, EdgeIndex } from './spatial-index';

export interface CountryShapes {
  /** The border, territorial waters included, good to about ten metres. */
  border: Polygon[];
  /** Land only, and good to a few kilometres. */
  provinces: { code: ProvinceCode; polygons: Polygon[] }[];
}

export const CANADA: Box = [-141.1, 41.6, -52.3, 83.4];

/** Roads such as 0 Avenue and rue Canusa run on the line itself, which is drawn no better than this. */
const BORDER_TOLERANCE = 30;
const PROVINCE_OUTLINE_ERROR = 5_000;

export class Country {
  private readonly border: AreaIndex<true>;
  private readonly borderLine: EdgeIndex<true>;
  private readonly provinces: AreaIndex<ProvinceCode>;
  private readonly provinceLines: EdgeIndex<ProvinceCode>;
  private readonly provinceBoxes: Map<ProvinceCode, Box>;

  constructor(shapes: CountryShapes) {
    const border = [{ value: true as const, polygons: shapes.border }];
    const provinces = shapes.provinces.map(({ code, polygons }) => ({ value: code, polygons }));
    this.border = new AreaIndex(border);
    this.borderLine = new EdgeIndex(border);
    this.provinces = new AreaIndex(provinces);
    this.provinceLines = new EdgeIndex(provinces);
    this.provinceBoxes = new Map(provinces.map(({ value, polygons }) => [value, boxOf(polygons.flat(2))]));
  }

  contains(point: Point): boolean {
    return this.border.containing(point).length > 0 || this.borderLine.near(point, BORDER_TOLERANCE).length > 0;
  }

  /**
   * The provinces that a point in Canada may be in, likeliest first. There are several only near a shared
   * boundary; off the coarse shore it is the nearest one.
   */
  provincesAround(point: Point): ProvinceCode[] {
    const near = [...this.provinces.containing(point), ...this.provinceLines.near(point, PROVINCE_OUTLINE_ERROR)];
    for (let metres = 25_000; near.length === 0 && metres < 2_000_000; metres *= 4) {
      near.push(...this.provinceLines.near(point, metres).slice(0, 1));
    }
    return [...new Set(near)];
  }

  /** Generous: it holds the islands that the outline leaves out. */
  provinceBox(code: ProvinceCode): Box | undefined {
    const box = this.provinceBoxes.get(code);
    return box && padBox(box, 60_000);
  }
}
