"""The specifications of the Middle Sea and World maps."""

from conquest_infra.data_build.nations.map_spec import MapSpec

# fmt: off
CAPITALS = {
    "Apache": ("Hermosillo", "MX"), "Metis": ("Churchill", "CA"), "Inuit": ("Iqaluit", "CA"),
    "Haida": ("Prince Rupert", "CA"), "Cree": ("Chisasibi", "CA"), "Sioux": ("Minneapolis", "US"),
    "Iroquois": ("Albany", "US"), "Cherokee": ("Savannah", "US"), "Chumash": ("Santa Barbara", "US"),
    "Aztecs": ("Mexico City", "MX"), "Maya": ("Belize City", "BZ"), "Taino": ("Santo Domingo", "DO"),
    "Inca": ("Cusco", "PE"), "Tupi": ("Salvador", "BR"),
    "Nubians": ("Dongola", "SD"), "Bantu": ("Luanda", "AO"), "Carthaginians": ("Tunis", "TN"),
    "Berbers": ("Marrakesh", "MA"), "Malians": ("Timbuktu", "ML"), "Yoruba": ("Lagos", "NG"),
    "Aksumites": ("Asmara", "ER"), "Zulu": ("Durban", "ZA"),
    "Irish": ("Dublin", "IE"), "Scots": ("Aberdeen", "GB"), "English": ("London", "GB"),
    "Portuguese": ("Lisbon", "PT"), "Castilians": ("Valencia", "ES"), "Basques": ("Bilbao", "ES"),
    "Franks": ("Paris", "FR"), "Dutch": ("Amsterdam", "NL"), "Germans": ("Stuttgart", "DE"),
    "Vikings": ("Oslo", "NO"), "Finns": ("Helsinki", "FI"), "Lithuanians": ("Klaipėda", "LT"),
    "Poles": ("Warsaw", "PL"), "Czechs": ("Prague", "CZ"), "Magyars": ("Budapest", "HU"),
    "Romans": ("Rome", "IT"), "Greeks": ("Athens", "GR"), "Bulgars": ("Varna", "BG"), "Rus": ("Kyiv", "UA"),
    "Egyptians": ("Cairo", "EG"), "Sumerians": ("Basrah", "IQ"), "Persians": ("Bandar Abbas", "IR"),
    "Hittites": ("Samsun", "TR"), "Phoenicians": ("Beirut", "LB"), "Armenians": ("Yerevan", "AM"),
    "Sabaeans": ("Sanaa", "YE"),
    "Indians": ("Mumbai", "IN"), "Tibetans": ("Lhasa", "CN"), "Uygurs": ("Kashgar", "CN"),
    "Zhao": ("Beijing", "CN"), "Chu": ("Wuhan", "CN"), "Khmer": ("Phnom Penh", "KH"),
    "Japanese": ("Kyoto", "JP"), "Koreans": ("Seoul", "KR"),
    "Maori": ("Auckland", "NZ"), "Noongar": ("Perth", "AU"), "Antarcticans": ("Queen Maud Land", "AQ"),
}

INLAND = {"Germans"}
"""Nations that start with a river port and no coast."""
PORTLESS = {"Metis"}

MIDDLE_SEA_NATIONS = (
    "Portuguese", "Franks", "Germans", "Romans", "Greeks", "Bulgars",
    "Egyptians", "Hittites", "Sumerians", "Carthaginians", "Berbers", "Nubians",
)

STRAITS_ON_BOTH = [
    ((36.1, -5.5), (35.8, -5.6)), ((51.1, 1.3), (50.9, 1.8)), ((38.2, 15.4), (38.2, 15.8)),
    ((37.7, 12.5), (36.9, 11.0)), ((40.2, 18.4), (40.5, 19.5)), ((41.1, 28.8), (40.9, 29.4)),
    ((38.0, 24.0), (38.4, 26.8)), ((45.3, 36.3), (45.2, 37.0)), ((26.2, 34.2), (26.3, 36.5)),
]
CRETE_AND_SARDINIA = [((35.4, 23.8), (36.6, 23.0)), ((35.1, 24.8), (32.8, 22.3)), ((40.9, 9.5), (42.4, 11.3))]

MIDDLE_SEA = MapSpec(
    name="middle-sea",
    north_west=(54.5, -11.5),
    south_east=(17.5, 51),
    scale=40,
    min_island_area=0.8,
    territories={"Europe": 36, "Middle East": 20, "Africa": 16},
    capitals={nation: CAPITALS[nation] for nation in MIDDLE_SEA_NATIONS},
    river_links={"Rhine": 2, "Danube": 3, "Dnieper": 1, "Nile": 2},
    straits=[*STRAITS_ON_BOTH, *CRETE_AND_SARDINIA],
)

WORLD = MapSpec(
    name="world",
    north_west=(78, -169),
    south_east=(-79, 191),
    scale=20,
    min_island_area=3,
    territories={
        "North America": 80, "South America": 30, "Africa": 60, "Europe": 95, "Middle East": 44, "Asia": 75,
        "Oceania": 24, "Antarctica": 12, "Moon": 30,
    },
    capitals=CAPITALS,
    river_links={
        "Rhine": 2, "Danube": 3, "Dnieper": 2, "Nile": 3, "Mississippi": 3, "Yangtze": 2,
        "Vistula": 1, "Elbe": 1, "Niger": 1, "Tarim": 1, "Yarlung": 1, "Aras": 1,
    },
    straits=[
        *STRAITS_ON_BOTH,
        ((54.7, -5.9), (55.2, -4.8)), ((53.3, -6.2), (53.2, -4.3)), ((57.3, 10.3), (57.7, 12.0)),
        ((60.2, 24.9), (59.4, 24.7)), ((12.8, 43.6), (12.3, 43.1)), ((27.1, 56.4), (25.8, 56.0)),
        ((35.1, 129.0), (33.6, 130.4)), ((25.4, -80.5), (23.0, -81.5)), ((65.4, -166.5), (65.8, 188.5)),
    ],
    ocean_routes=[
        ((38.7, -9.2), (40.7, -74.0)), ((14.7, -17.3), (-5.8, -35.3)), ((64.1, -21.8), (64.2, -51.5)),
        ((60.4, 5.3), (65.0, -14.5)), ((-34.0, 18.6), (-71.0, 25.0)), ((-54.0, -68.0), (-64.5, -60.0)),
        ((-42.9, 147.2), (-67.0, 140.0)), ((-33.9, 151.2), (-36.9, 174.7)), ((-41.2, 174.9), (-33.0, -71.6)),
        ((35.6, 140.0), (37.7, -122.4)), ((-4.0, 39.6), (10.0, 76.3)), ((-18.1, 49.3), (-32.0, 115.8)),
    ],
)
# fmt: on
