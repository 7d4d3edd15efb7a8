const POI_GROUPS = ['food', 'shop', 'health', 'nature', 'transport', 'civic', 'culture'] as const;

export type PoiGroup = (typeof POI_GROUPS)[number];

/** Each kind is its OpenStreetMap value, the zoom that it appears at, and its Maki icon. */
const TABLE: Record<PoiGroup, string> = {
  food: 'restaurant 17, cafe 17, bar 17, pub 17 beer, fast_food 17 fast-food, bakery 17, ice_cream 18 ice-cream',
  shop: 'mall 15 shop, department_store 16 shop, supermarket 16 grocery, convenience 17, alcohol 17 alcohol-shop, clothes 18 clothing-store, books 18 library, hardware 17, bank 17, marketplace 16 grocery',
  health: 'hospital 14, clinic 17 doctor, pharmacy 17, dentist 18, veterinary 18',
  nature:
    'park 16, national_park 12 park-alt1, nature_reserve 14 park-alt1, protected_area 14 park-alt1, garden 17, beach 15, marina 16 harbor, peak 13 mountain, golf_course 15 golf, camp_site 14 campsite, playground 17, cemetery 16',
  transport:
    'aerodrome 11 airport, station 14 rail, ferry_terminal 14 ferry, bus_station 16 bus, bus_stop 18 bus, fuel 16, charging_station 18 charging-station',
  civic:
    'university 14 college, college 15, school 16, library 16, townhall 15 town-hall, post_office 17 post, police 16, fire_station 16 fire-station, community_centre 16 town-hall, place_of_worship 17 place-of-worship, hotel 16 lodging, motel 16 lodging',
  culture:
    'attraction 15, museum 15, theatre 16, cinema 16, stadium 15, sports_centre 16 pitch, ice_rink 16 pitch, zoo 14, aquarium 15, viewpoint 16, artwork 18 art-gallery',
};

export const POI_KINDS = new Map(
  POI_GROUPS.flatMap((group) =>
    TABLE[group].split(', ').map((entry) => {
      const [kind = '', zoom, icon = kind] = entry.split(' ');
      return [kind, { group, icon, minZoom: Number(zoom) }] as const;
    }),
  ),
);
