/**
 * Cities, each with the former cities and boroughs inside it whose names people still put on mail.
 * A line is: province | city | its parts.
 */
export const FORMER_CITIES = `
ON | Toronto | Etobicoke, Scarborough, North York, East York, York, Willowdale, Don Mills, Downsview, Weston, Agincourt, Rexdale
ON | Ottawa | Nepean, Kanata, Gloucester, Vanier, Orléans, Cumberland, Rockcliffe Park, Stittsville, Barrhaven, Manotick, Osgoode, Metcalfe, Greely, Richmond, Bells Corners, North Gower, Munster, Carp, Constance Bay
ON | Hamilton | Ancaster, Dundas, Stoney Creek, Flamborough, Glanbrook, Waterdown
ON | Mississauga | Port Credit, Streetsville, Malton
ON | Vaughan | Woodbridge, Maple, Concord, Kleinburg
ON | Cambridge | Galt, Preston, Hespeler
ON | Greater Sudbury | Sudbury, Valley East, Rayside-Balfour, Capreol, Chelmsford
QC | Montréal | Ahuntsic-Cartierville, Anjou, Lachine, LaSalle, Le Plateau-Mont-Royal, Le Sud-Ouest, L'Île-Bizard, Mercier–Hochelaga-Maisonneuve, Montréal-Nord, Outremont, Pierrefonds, Pointe-aux-Trembles, Rivière-des-Prairies, Rosemont–La Petite-Patrie, Roxboro, Saint-Laurent, Saint-Léonard, Sainte-Geneviève, Verdun, Ville-Marie, Villeray–Saint-Michel–Parc-Extension
QC | Gatineau | Hull, Aylmer, Buckingham, Masson-Angers
QC | Québec | Beauport, Cap-Rouge, Charlesbourg, Loretteville, Sainte-Foy, Sillery, Val-Bélair, Vanier
QC | Longueuil | Greenfield Park, Saint-Hubert, LeMoyne
QC | Laval | Chomedey, Duvernay, Fabreville, Laval-des-Rapides, Pont-Viau, Sainte-Dorothée, Sainte-Rose, Vimont
QC | Saguenay | Chicoutimi, Jonquière, La Baie
QC | Lévis | Charny, Saint-Nicolas, Saint-Romuald
QC | Sherbrooke | Fleurimont, Lennoxville, Rock Forest
QC | Trois-Rivières | Cap-de-la-Madeleine, Trois-Rivières-Ouest
MB | Winnipeg | St. Boniface, St. Vital, St. James, Transcona
NS | Halifax | Dartmouth, Bedford, Lower Sackville, Cole Harbour
BC | Delta | Ladner, Tsawwassen, North Delta
BC | Vancouver | West End
`;

/** A line is: what people write | the town. */
export const NICKNAMES = `
Mtl | Montréal
NDG | Notre-Dame-de-Grâce
DDO | Dollard-Des Ormeaux
TMR | Mont-Royal
North Van | North Vancouver
West Van | West Vancouver
New West | New Westminster
PoCo | Port Coquitlam
Wpg | Winnipeg
Edm | Edmonton
Hfx | Halifax
Fort Mac | Fort McMurray
`;
