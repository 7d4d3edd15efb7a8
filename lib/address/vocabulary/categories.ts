/**
 * A line is: id | English name | French name | other words for it | OpenStreetMap tags.
 * The first line whose tag a record carries gives its category, so catch-alls (`shop=*`) come last.
 */
export const CATEGORY_TABLE = `
food.restaurant | Restaurant | Restaurant | resto, diner | amenity=restaurant amenity=food_court
food.cafe | Café | Café | coffee, coffee shop | amenity=cafe
food.bakery | Bakery | Boulangerie | pâtisserie, pastry | shop=bakery shop=pastry
food.fast_food | Fast food | Restauration rapide | takeout, casse-croûte | amenity=fast_food
food.bar | Bar | Bar | pub, tavern, taverne, brasserie | amenity=bar amenity=pub amenity=biergarten
food.ice_cream | Ice cream | Crème glacée | crèmerie, bar laitier | amenity=ice_cream shop=ice_cream
health.pharmacy | Pharmacy | Pharmacie | drugstore, drug store, chemist | amenity=pharmacy healthcare=pharmacy shop=chemist
health.hospital | Hospital | Hôpital | hôpitaux, emergency room, urgence | amenity=hospital healthcare=hospital
health.clinic | Clinic | Clinique | doctor, médecin, walk-in clinic, health centre, CLSC | amenity=clinic amenity=doctors healthcare=clinic healthcare=doctor healthcare=centre
health.dentist | Dentist | Dentiste | dental | amenity=dentist healthcare=dentist
health.optician | Optician | Opticien | optometrist, optométriste | shop=optician healthcare=optometrist
health.veterinary | Veterinarian | Vétérinaire | vet | amenity=veterinary
shop.supermarket | Supermarket | Supermarché | grocery, grocery store, épicerie | shop=supermarket shop=grocery shop=greengrocer
shop.convenience | Convenience store | Dépanneur | corner store | shop=convenience shop=general
shop.liquor | Liquor store | Magasin d'alcool | alcohol, beer store, wine, alcool | shop=alcohol shop=wine
shop.cannabis | Cannabis store | Magasin de cannabis | dispensary | shop=cannabis
shop.butcher | Butcher | Boucherie | deli, charcuterie | shop=butcher shop=deli shop=seafood
shop.clothing | Clothing store | Magasin de vêtements | clothes, shoes, vêtements, chaussures | shop=clothes shop=shoes
shop.hardware | Hardware store | Quincaillerie | garden centre | shop=hardware shop=doityourself shop=garden_centre
shop.mall | Shopping centre | Centre commercial | shopping mall, centre d'achats | shop=mall
shop.department_store | Department store | Grand magasin | dollar store | shop=department_store shop=variety_store
shop.books | Bookstore | Librairie | bookshop | shop=books
shop.electronics | Electronics store | Magasin d'électronique | computer store | shop=electronics shop=computer shop=mobile_phone
shop.furniture | Furniture store | Magasin de meubles | meubles | shop=furniture
shop.bicycle | Bicycle shop | Magasin de vélos | bike shop, vélo | shop=bicycle
shop.sports | Sporting goods | Articles de sport | outdoor store | shop=sports shop=outdoor
shop.florist | Florist | Fleuriste | flowers | shop=florist
shop.pet | Pet store | Animalerie | | shop=pet
shop.market | Market | Marché | farmers market | amenity=marketplace
transport.fuel | Gas station | Station-service | gas, petrol, essence, diesel | amenity=fuel
transport.charging_station | Charging station | Borne de recharge | EV charger, charger, EV charging, recharge | amenity=charging_station
transport.parking | Parking | Stationnement | parking lot, parkade | amenity=parking
transport.airport | Airport | Aéroport | aerodrome | aeroway=aerodrome
transport.train_station | Train station | Gare | station, subway, métro, railway station | railway=station railway=halt
transport.bus_station | Bus station | Gare d'autobus | bus terminal, terminus | amenity=bus_station
transport.bus_stop | Bus stop | Arrêt d'autobus | transit stop, arrêt | highway=bus_stop railway=tram_stop
transport.ferry_terminal | Ferry terminal | Gare maritime | ferry, traversier | amenity=ferry_terminal
transport.car_rental | Car rental | Location de voitures | car sharing, autopartage | amenity=car_rental amenity=car_sharing
transport.bicycle_rental | Bicycle rental | Location de vélos | bike share, vélopartage | amenity=bicycle_rental
transport.rest_area | Rest area | Halte routière | truck stop, rest stop | highway=rest_area highway=services
accommodation.hotel | Hotel | Hôtel | motel, inn, lodging, hébergement | tourism=hotel tourism=motel
accommodation.guest_house | Guest house | Gîte | bed and breakfast, hostel, auberge | tourism=guest_house tourism=hostel tourism=chalet
accommodation.campground | Campground | Terrain de camping | camping, campsite, RV park | tourism=camp_site tourism=caravan_site
recreation.park | Park | Parc | nature reserve | leisure=park leisure=nature_reserve boundary=national_park boundary=protected_area
recreation.playground | Playground | Terrain de jeux | aire de jeux | leisure=playground
recreation.dog_park | Dog park | Parc à chiens | parc canin | leisure=dog_park
recreation.rink | Skating rink | Patinoire | arena, ice rink | leisure=ice_rink
recreation.pool | Swimming pool | Piscine | | leisure=swimming_pool amenity=swimming_pool leisure=water_park
recreation.gym | Gym | Centre de conditionnement | fitness | leisure=fitness_centre amenity=gym
recreation.sports_centre | Sports centre | Centre sportif | stadium, stade, recreation centre | leisure=sports_centre leisure=stadium
recreation.golf | Golf course | Terrain de golf | | leisure=golf_course
recreation.beach | Beach | Plage | | natural=beach
recreation.marina | Marina | Port de plaisance | | leisure=marina
culture.museum | Museum | Musée | | tourism=museum
culture.library | Library | Bibliothèque | | amenity=library
culture.theatre | Theatre | Théâtre | theater | amenity=theatre
culture.cinema | Cinema | Cinéma | movie theatre, movies | amenity=cinema
culture.gallery | Art gallery | Galerie d'art | arts centre, galerie | tourism=gallery amenity=arts_centre
culture.nightclub | Nightclub | Boîte de nuit | casino | amenity=nightclub amenity=casino
culture.place_of_worship | Place of worship | Lieu de culte | church, église, mosque, mosquée, synagogue, temple | amenity=place_of_worship
education.school | School | École | | amenity=school
education.kindergarten | Daycare | Garderie | childcare, preschool, maternelle, CPE | amenity=kindergarten amenity=childcare
education.college | College | Collège | cégep | amenity=college
education.university | University | Université | | amenity=university
finance.bank | Bank | Banque | credit union, caisse | amenity=bank
finance.atm | ATM | Guichet automatique | ABM, bank machine, guichet | amenity=atm
finance.currency_exchange | Currency exchange | Bureau de change | | amenity=bureau_de_change
public.police | Police | Police | police station, poste de police | amenity=police
public.fire_station | Fire station | Caserne de pompiers | fire hall, caserne | amenity=fire_station
public.post_office | Post office | Bureau de poste | poste | amenity=post_office
public.post_box | Mailbox | Boîte aux lettres | | amenity=post_box
public.town_hall | City hall | Hôtel de ville | mairie | amenity=townhall
public.government | Government office | Bureau gouvernemental | courthouse, palais de justice, embassy | office=government amenity=courthouse office=diplomatic amenity=embassy
public.community_centre | Community centre | Centre communautaire | | amenity=community_centre amenity=social_centre
public.social_facility | Social services | Services sociaux | shelter, food bank, banque alimentaire | amenity=social_facility
public.toilets | Washroom | Toilettes | restroom, bathroom | amenity=toilets
public.drinking_water | Drinking water | Eau potable | | amenity=drinking_water
public.recycling | Recycling | Recyclage | écocentre | amenity=recycling
public.cemetery | Cemetery | Cimetière | | landuse=cemetery amenity=grave_yard
service.car_repair | Car repair | Garage | mechanic, mécanicien, tires, pneus | shop=car_repair shop=tyres
service.car_wash | Car wash | Lave-auto | | amenity=car_wash
service.hairdresser | Hairdresser | Coiffeur | barber, salon, barbier | shop=hairdresser shop=beauty
service.laundry | Laundry | Buanderie | laundromat, dry cleaner, nettoyeur | shop=laundry shop=dry_cleaning
tourism.attraction | Attraction | Attraction | zoo, aquarium, sights | tourism=attraction tourism=zoo tourism=aquarium tourism=theme_park
tourism.viewpoint | Viewpoint | Belvédère | lookout | tourism=viewpoint
tourism.information | Tourist information | Information touristique | visitor centre | tourism=information
tourism.historic | Historic site | Lieu historique | monument, memorial | historic=*
nature.water | Lake or river | Lac ou rivière | lake, lac, river, rivière, bay, baie | natural=water natural=bay
nature.peak | Mountain | Montagne | summit, sommet | natural=peak
nature.island | Island | Île | | place=island place=islet
nature.landform | Landform | Relief | cape, valley, vallée | natural=cape natural=valley natural=glacier
shop.other | Other shop | Autre commerce | | shop=*
service.office | Office | Bureau | | office=* craft=*
health.other | Other health care | Autres soins de santé | | healthcare=*
`;
