"""How people write a missing value, a number, a date and a time, as patterns for both `re` and RE2."""

SPACES = " \t\r\n\f\u00a0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\u202a\u202c\u202d\ufeff"
THIN = " \u00a0\u2009\u202f"  # between groups of digits
MINUS = "\\-−–‐‑－"

CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫₱฿￥＄]|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|SEK|Rs\.?|kr\.?)"
ERROR = r"#(?:N/A|NV|DIV/0!|VALUE!|WERT!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ZAHL!|BEZUG!|##+)|Err:\d+"
ACCOUNTING_ZERO = rf"{CURRENCY}[{THIN}]*-|-[{THIN}]*{CURRENCY}"
THOUSANDS = rf"(?:{CURRENCY} ?['’]?|['’])000s?"  # £000 is a unit, and never a number
MISSING = (
    rf"^(?:{ERROR}|NA|na|<NA>|\\N|(?i:n/a|n\.a\.?|n\.d\.?|k\.a\.?|-?nan|nat|\(?null\)?|none|nil|[-+]?inf(?:inity)?)"
    rf"|{ACCOUNTING_ZERO}|{THOUSANDS}|{CURRENCY}? *[{MINUS}—?.*…_/:]+|[<>≤≥]=? ?[\d.,]+|暂无数据|暂无|缺失)$"
)

_DIGIT = "[0-9０-９٠-٩]"
_GROUPS = rf"{_DIGIT}(?:[.,．，'’٫٬]?{_DIGIT}|[{THIN}]{_DIGIT}{{3}})*"
SUPERSCRIPT = "[⁰¹²³⁴-⁹]"
TIMES_TEN = " ?[×x*·] ?10"
_EXPONENT = rf"\.?[eED][{MINUS}+]?\d+|{TIMES_TEN}(?:\^[{MINUS}+]?\d+|[⁻⁺]?{SUPERSCRIPT}+)"
DIGITS = rf"(?:{_GROUPS}|[.,．]{_DIGIT}+)(?:{_EXPONENT})?"
# A leading ' or =" is how a spreadsheet is told to leave a number alone.
_BEFORE = rf"""(?:'|=")?[{MINUS}+＋({SPACES}]*(?:{CURRENCY}[{MINUS}+({SPACES}]*)?"""
NUMBER = rf"^{_BEFORE}{DIGITS}\.?(?:[{SPACES}%％)\"{MINUS}]|{CURRENCY})*$"
AMOUNT = rf"^(?P<before>{_BEFORE})(?P<digits>{DIGITS})(?P<after>[^0-9０-９٠-٩]{{0,16}}(?:m\^?[23]|s\^?2)?)$"

# After a number: a footnote's sign, a statistics office's flag (p for provisional), or anything in brackets.
_FLAG = r" ?[*†‡§#⁰¹²³⁴-⁹]+| [bcdefprsu]{1,3}| [aivxz]| ?[eEPRr]| ?[(（][^()]+[)）]| ?\[[^\[\]]+\]"
_SIGNED = rf"([{MINUS}+]?{CURRENCY}?{DIGITS}%?)"
FLAGGED = rf"^{_SIGNED}(?:{_FLAG})$|^[*~≈] ?{_SIGNED}$"
# A point of a rating scale with its words: 1 = never, 5 - Very good, 7 Agree, 0 not at all, Often (4).
LABELLED = r"^([-+]?(?:\d|10))(?: ?[-–=:.] ?[^\d\s]{2}| [^\d\s]{3}| [^\d\s]+ [^\d\s])\D*$|^\D{3,} \((\d|10)\)$"
REMARKED = f"{FLAGGED}|{LABELLED}"  # the number is in one of its four groups

MULTIPLES = {
    **dict.fromkeys(["k", "K", "thousand", "Tsd", "тыс", "千"], 1e3),
    **dict.fromkeys(["m", "M", "mn", "MM", "million", "Million", "Mio", "mln", "млн"], 1e6),
    **dict.fromkeys(["b", "B", "bn", "Bn", "billion", "Billion", "Mrd", "Md", "mld", "млрд"], 1e9),
    **dict.fromkeys(["T", "tn", "trillion", "Trillion"], 1e12),
    "万": 1e4,
    "亿": 1e8,
}
MULTIPLE = rf"^{_BEFORE}{DIGITS} ?(?:{'|'.join(MULTIPLES)})\.? ?{CURRENCY}?\)?$"

# English, German, French, Spanish, Italian, Portuguese and Dutch. Whole words only: "Market 12" is no date.
_BY_MONTH = (
    "jan january januar jänner janv janvier ene enero gennaio janeiro januari",
    "feb february februar févr février febrero febbraio fev fevereiro februari",
    "mar march mär mrz märz mars marzo março mrt maart",
    "apr april avr avril abr abril aprile",
    "may mai mayo maggio maio mei",
    "jun june juni juin junio giu giugno junho",
    "jul july juli juil juillet julio lug luglio julho",
    "aug august août ago agosto augustus",
    "sep sept september septembre septiembre settembre setembro",
    "oct october okt oktober octobre octubre ott ottobre outubro",
    "nov november novembre noviembre novembro",
    "dec december dez dezember déc décembre dic diciembre dicembre dezembro",
)
MONTH_NAMES = {name: number for number, names in enumerate(_BY_MONTH, 1) for name in names.split()}
# These are months only between a day and a year, unlike "Set 12".
MONTHS = MONTH_NAMES | {"gen": 1, "mag": 5, "set": 9, "out": 10}
_MONTH = rf"(?:{'|'.join(MONTH_NAMES)})\.?"
_WORD = r"[a-zà-ÿ]{3,10}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_QUARTER = r"\d{4}[- ]?[qtk][1-4]|[qtk][1-4][-/ ]?\d{4}|[1-4]\. quartal \d{4}"
_DAYS = (
    r"\d{4}[-/.] ?\d\d?[-/.] ?\d\d?\.?|\d\d?[-/.] ?\d\d?[-/.] ?(?:\d{4}|\d\d)|\d{4}(?:[-/]|[- ]?mm?)\d\d?"
    r"|\d\d?[-/]\d{4}|\d\d\.(?:19|20)\d\d|\d{4}年\d\d?月(?:\d\d?日)?"
    rf"|{_QUARTER}"
    rf"|(?:{_DAY}[-/. ]*(?:de )?{_WORD}|{_MONTH})[-/, ]*(?:de |{_DAY}[-/, ]+)?(?:\d{{4}}|\d\d)"
    rf"|\d{{4}}[-/ ]{_MONTH}(?:[-/ ]\d\d?)?"
)
_CLOCK = r"(?P<hour>\d{1,6})[:.](?P<minute>[0-5]\d)(?:[:.](?P<second>[0-5]\d(?:[.,]\d+)?))? ?(?P<half>[ap]m)?"
_ZONE = r" ?(?P<zone>z|utc|gmt|mes?z|[a-z]{1,2}[sde]t)?(?:(?P<east>[-+]\d\d?):?(?P<east_minutes>\d\d)?)?"
_WEEKDAY = (
    r"(?:(?:(?:mon|tue|wed|thu|fri|sat|sun|lun|mer|jeu|ven|sam|dim|dom|gio|jue|vie|mi[ét]|s[aá]b|mar[dt])[a-zéì]*"
    r"|[a-z]+[dt]ag|mo|di|mi|do|fr|sa|so|mar\.)\.?,? )?"
)
DATE = rf"(?i)^{_WEEKDAY}(?P<day>{_DAYS})(?:(?:t|,? +){_CLOCK}{_ZONE})?$"
MONTH_POINT_YEAR = r"^(?:0[1-9]|1[0-2])\.(?:19|20)\d\d$"
PERIODS = {
    "month": rf"(?i)^(?:\d{{4}}(?:[- /]?(?:mm?\d\d?|{_MONTH})|[-/](?:0[1-9]|1[0-2]))|(?:{_MONTH}[- ]?|\d\d?/)\d{{4}})$",
    "quarter": rf"(?i)^(?:{_QUARTER}|\d{{4}}kw0[1-4])$",
    "year": r"^(?:1[89]|20)\d\d(?:JJ00)?$",
}
TIME = rf"(?i)^-?{_CLOCK}$|^-?\d+:[0-5]\d[.,]\d+$"

# Hours east of UTC. A name that several zones share, such as IST, is not here.
_BY_OFFSET = {
    -9: "akst", -8: "pst akdt", -7: "mst pdt", -6: "cst mdt", -5: "est cdt", -4: "edt ast", -3: "adt",
    0: "z utc gmt wet", 1: "cet mez bst west", 2: "cest mesz eet", 3: "eest", 9: "jst kst", 9.5: "acst", 10: "aest",
    10.5: "acdt", 11: "aedt", 12: "nzst", 13: "nzdt",
}  # fmt: skip
ZONES = {name: offset for offset, names in _BY_OFFSET.items() for name in names.split()}
