"""How people write a missing value, a number, a date and a time, as patterns for both `re` and RE2."""

SPACES = " \t\r\n\u00a0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"
THIN = " \u00a0\u2009\u202f"  # between groups of digits
MINUS = "\\-−–‐‑－"

CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫₱฿￥＄]|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|SEK|Rs\.?|kr\.?)"
ERROR = r"#(?:N/A|NV|DIV/0!|VALUE!|WERT!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ZAHL!|BEZUG!|##+)|Err:\d+"
MISSING = (
    rf"^(?:{ERROR}|NA|na|<NA>|\\N|(?i:n/a|n\.a\.?|n\.d\.?|k\.a\.?|-?nan|nat|\(?null\)?|none|nil|[-+]?inf(?:inity)?)"
    rf"|{CURRENCY}? *[{MINUS}—?.*…_/:]+|[<>≤≥]=? ?[\d.,]+|暂无数据|暂无|缺失)$"
)

_DIGIT = "[0-9０-９]"
_GROUPS = rf"{_DIGIT}(?:[.,．，'’]?{_DIGIT}|[{THIN}]{_DIGIT}{{3}})*"
_DIGITS = rf"(?:{_GROUPS}\.?|[.,．]{_DIGIT}+)(?:[eED][{MINUS}+]?\d+)?"
# A leading ' or =" is how a spreadsheet is told to leave a number alone.
_BEFORE = rf"""(?:'|=")?[{MINUS}+＋({SPACES}]*(?:{CURRENCY}[{MINUS}+({SPACES}]*)?"""
NUMBER = rf"^{_BEFORE}{_DIGITS}(?:[{SPACES}%％)\"{MINUS}]|{CURRENCY})*$"
AMOUNT = rf"^(?P<before>{_BEFORE})(?P<digits>{_DIGITS})(?P<after>[^0-9０-９]{{0,16}}(?:m\^?[23]|s\^?2)?)$"

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DAYS = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?(?:\d{4}|\d\d)|\d{4}[-/m]\d\d?|\d\d?[-/]\d{4}"
    r"|\d{4}年\d\d?月(?:\d\d?日)?|\d{4}[- ]?q[1-4]|q[1-4][- ]?\d{4}"
    rf"|(?:{_DAY}[-/. ]*)?{_MONTH}[-/, ]*(?:{_DAY}[-/, ]+)?(?:\d{{4}}|\d\d)|\d{{4}}[-/ ]{_MONTH}(?:[-/ ]\d\d?)?"
)
_CLOCK = r"(?P<hour>\d{1,3})[:.](?P<minute>[0-5]\d)(?:[:.](?P<second>[0-5]\d(?:[.,]\d+)?))? ?(?P<half>[ap]m)?"
_ZONE = r" ?(?:z|utc|gmt)?(?:(?P<east>[-+]\d\d):?(?P<east_minutes>\d\d)?)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
DATE = rf"(?i)^{_WEEKDAY}(?P<day>{_DAYS})(?:(?:t|,? +){_CLOCK}{_ZONE})?$"
TIME = rf"(?i)^{_CLOCK}$"
