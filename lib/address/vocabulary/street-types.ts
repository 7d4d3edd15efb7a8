// One word a line: its full spelling, then its abbreviations (Canada Post's and those that people write).

/** Types that follow the name. */
export const ENGLISH_TYPES = `
abbey
acres
alley aly
avenue ave av aven avn
bay
beach bch
bend
boulevard blvd boul bd blv boulv bv
bypass
campus
cape
centre ctr center cntr
chase
circle cir circ crcl ci
circuit circt
close cl
common cmn cm
concession conc con concessionroad
corners crnrs
court crt ct co
cove cv
crescent cres cr crs cresc
crossing cross xing
culdesac cds
dale
dell
diversion divers
downs
drive dr drv
driveway drwy
end
esplanade espl
estates estate
expressway expy expwy
extension exten ext
farm
field
forest
freeway fwy
front
gardens gdns gdn
gate gt
glade
glen
green grn
grounds grnds
grove grv gv
harbour harbr harbor
heath
heights hts ht
highlands hghlds
highway hwy hiway hway
hill
hollow
inlet
island
key
knoll
landing landng ldg
lane ln
limits lmts
line
link
lookout lkout
loop
mall
manor mnr
maze
meadow
mews
moor
mount mt mont
mountain mtn
orchard orch
parade pr
park pk
parkway pky pkwy py
passage pass
path
pathway ptway
pines
place pl
plateau plat
plaza plz pz
point pt
port
private pvt
promenade prom
quay
ramp
range rg rge
ridge rdg
rise ri
road rd
route rte
row
run
sideroad sdrd
square sq
st street str saint sainte ste
subdivision subdiv
terrace terr ter tce tc
thicket thick
towers
townline tline
trail trl tr
turnabout trnabt
vale
via
view vw
village villge
villas
vista
walk wk
way wy
wharf
wood
wynd
`;

/** Types that come before the name. */
export const LEADING_TYPES = `
allee
autoroute aut
avenue
boulevard
carre car
carrefour carref
cercle
chemin ch chem
circuit
concession
cote
countyroad
cour
cours
croissant crois
echangeur ech
esplanade
highway
impasse imp
line
montee mtee
parc
passage
place
promenade
quai
rang
rangeroad
regionalroad
road
rondpoint rdpt
route
rue
ruelle rle
sentier sent
sideroad
square
terrasse tsse
townshiproad
voie
`;

/** Types that never double as part of a name, unlike Hill or Park. */
export const PLAIN_TYPES = 'st rue avenue road chemin drive boulevard crescent court place lane highway route';

/** Types that stand for each other, most of them across languages. */
export const EQUIVALENT_TYPES = `
st rue
road chemin
crescent croissant
drive promenade
lane ruelle
terrace terrasse
highway route autoroute
circle cercle
square carre
court cour
trail sentier
countyroad regionalroad
`;
