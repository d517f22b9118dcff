const ORDINAL_SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
const ORDINAL_RULES = new Intl.PluralRules("en", { type: "ordinal" });

export const formatOrdinal = (rank: number) => `${rank}${ORDINAL_SUFFIXES[ORDINAL_RULES.select(rank)]}`;
