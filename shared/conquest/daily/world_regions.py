"""Maps countries to world regions, whose names also cover countries that span two continents."""

COUNTRY_CODES_BY_REGION = {
    "Europe or Russia": """AD AL AT AX BA BE BG BY CH CY CZ DE DK EE ES FI FO FR GB GG GI GR HR HU IE IM IS IT JE LI LT
        LU LV MC MD ME MK MT NL NO PL PT RO RS RU SE SI SJ SK SM UA VA XK""",
    "the Middle East or North Africa": "AE BH DZ EG EH IL IQ IR JO KW LB LY MA OM PS QA SA SY TN TR YE",
    "East, West, Central or Southern Africa": """AO BF BI BJ BW CD CF CG CI CM CV DJ ER ET GA GH GM GN GQ GW KE KM LR LS
        MG ML MR MU MW MZ NA NE NG RE RW SC SD SL SN SO SS ST SZ TD TG TZ UG YT ZA ZM ZW""",
    "the Caucasus or Central Asia": "AM AZ GE KG KZ TJ TM UZ",
    "South Asia": "AF BD BT IN LK MV NP PK",
    "East Asia": "CN HK JP KP KR MN MO TW",
    "Southeast Asia": "BN ID KH LA MM MY PH SG TH TL VN",
    "Oceania": "AS AU CK FJ FM GU KI MH MP NC NR NZ PF PG PW SB TO TV VU WS",
    "North America": "BM CA GL MX US",
    "Central America or the Caribbean": """AG AI AW BB BQ BS BZ CR CU CW DM DO GD GP GT HN HT JM KN KY LC MQ NI PA PR SV
        SX TC TT VC VG VI""",
    "South America": "AR BO BR CL CO EC GF GY PE PY SR UY VE",
}
_REGION_BY_COUNTRY = {code: region for region, codes in COUNTRY_CODES_BY_REGION.items() for code in codes.split()}


def get_world_region(country: str) -> str:
    return _REGION_BY_COUNTRY.get(country, "the far islands")
