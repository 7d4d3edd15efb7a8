import { availableParallelism } from 'node:os';

export const MOST_LOCATIONS = 50;
/** Straight-line metres from the first stop to the last, by way of the others. Valhalla's own refuse Victoria to St. John's. */
export const LONGEST_ROUTE = { auto: 20_000_000, truck: 20_000_000, bicycle: 2_000_000, pedestrian: 500_000 };

/** Metres between two points of a trace: five minutes on a highway. */
export const WIDEST_TRACE_GAP = 10_000;
export const MOST_AVOIDED_VERTICES = 2_000;
/** Metres around all the avoided areas together. */
export const LONGEST_AVOIDED_OUTLINE = 1_000_000;
/** Points within this many metres of each other get the plain search, which is quicker until it has far to go. */
export const CITY_SPAN = 30_000;
const CITY_SEARCH = CITY_SPAN * 2.5;

interface ConfigOptions {
  /** The database of countries, for building a graph. */
  admin?: string;
  /** Set for an engine that computes only matrices. */
  matrices?: 'city' | 'country';
}

function costingLimits(maxDistance: number, maxMatrixDistance: number): object {
  return {
    max_distance: maxDistance,
    max_locations: MOST_LOCATIONS + 2,
    max_matrix_distance: maxMatrixDistance,
    max_matrix_location_pairs: MOST_LOCATIONS ** 2,
  };
}

/**
 * Valhalla's configuration for one graph. Its own generator needs Python, so the settings that it requires are
 * spelt out here, and the rest are left to its built-in defaults.
 */
export function graphConfig(tileFolder: string, { admin, matrices }: ConfigOptions = {}): object {
  const limit = (costing: keyof typeof LONGEST_ROUTE): object =>
    costingLimits(LONGEST_ROUTE[costing], matrices === 'city' ? CITY_SEARCH : LONGEST_ROUTE[costing]);
  const hierarchy = (secondLevel: number): object => ({
    max_up_transitions: { 1: 400, 2: 100 },
    expand_within_distance: { 0: 1e8, 1: secondLevel, 2: 5_000 },
  });
  return {
    logging: { type: admin ? 'std_out' : '', color: false },
    mjolnir: {
      tile_dir: tileFolder,
      admin,
      concurrency: availableParallelism(),
      max_cache_size: 1e9,
      // Node ids are renumbered from 1, and the table grows as needed.
      id_table_size: 1e6,
      hierarchy: true,
      shortcuts: true,
      include_driveways: true,
      data_processing: { use_admin_db: true, apply_country_overrides: true },
    },
    loki: {
      actions: [
        'locate',
        'route',
        'sources_to_targets',
        'optimized_route',
        'isochrone',
        'trace_route',
        'trace_attributes',
        'status',
      ],
      // With it, one point on an island fails the whole matrix.
      use_connectivity: !matrices,
      service_defaults: {
        radius: 0,
        minimum_reachability: 50,
        search_cutoff: 35_000,
        node_snap_tolerance: 5,
        street_side_tolerance: 5,
        street_side_max_distance: 1_000,
        heading_tolerance: 60,
        mvt_min_zoom_road_class: [7, 7, 8, 11, 11, 12, 13, 14],
        mvt_cache_min_zoom: 11,
        mvt_max_age: '1800',
      },
    },
    thor: {
      source_to_target_algorithm: matrices === 'city' ? 'timedistancematrix' : 'select_optimal',
      costmatrix: { hierarchy_limits: hierarchy(20_000) },
      bidirectional_astar: { hierarchy_limits: hierarchy(20_000) },
      unidirectional_astar: { hierarchy_limits: hierarchy(100_000) },
    },
    meili: {
      mode: 'auto',
      customizable: ['mode', 'search_radius', 'turn_penalty_factor', 'gps_accuracy'],
      default: {
        sigma_z: 4.07,
        gps_accuracy: 5,
        beta: 3,
        max_route_distance_factor: 5,
        max_route_time_factor: 5,
        max_search_radius: 100,
        breakage_distance: WIDEST_TRACE_GAP * 2,
        interpolation_distance: 10,
        search_radius: 50,
        geometry: false,
        route: true,
        turn_penalty_factor: 0,
      },
      auto: { turn_penalty_factor: 200 },
      pedestrian: { turn_penalty_factor: 100 },
      bicycle: { turn_penalty_factor: 140 },
      grid: { size: 500, cache_size: 100_240 },
    },
    service_limits: {
      auto: limit('auto'),
      truck: limit('truck'),
      bicycle: limit('bicycle'),
      pedestrian: {
        ...limit('pedestrian'),
        min_multimodal_walking_distance: 1,
        max_multimodal_walking_distance: 10_000,
      },
      isochrone: {
        max_contours: 4,
        max_time_contour: 120,
        max_distance: 25_000,
        max_locations: 1,
        max_distance_contour: 200,
      },
      trace: {
        max_distance: LONGEST_ROUTE.auto,
        max_gps_accuracy: 100,
        max_search_radius: 100,
        max_shape: 16_000,
        max_alternates: 3,
        max_alternates_shape: 100,
      },
      skadi: { max_shape: 750_000, min_resample: 10 },
      status: { allow_verbose: false },
      max_exclude_locations: 50,
      max_reachability: 100,
      max_radius: 200,
      max_timedep_distance: 500_000,
      max_alternates: 2,
      max_exclude_polygons_length: LONGEST_AVOIDED_OUTLINE * 1.01,
      max_exclude_polygons_vertices: MOST_AVOIDED_VERTICES + 16,
      min_linear_cost_factor: 1,
      max_linear_cost_edges: 50_000,
      allow_hard_exclusions: true,
    },
  };
}
