"""Numerals as they are read aloud."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip

NUMERAL = r"[$£€]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+|:[0-5][0-9])?"
NUMERAL += r"(?:(?:st|nd|rd|th|'?s)(?![a-z]))?"
_PARTS = re.compile(r"([$£€]?)([0-9,]+)(?:([.:])([0-9]+))?'?([a-z]*)")
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}


def _cardinal(number: int) -> list[str]:
    if number < 20:
        return [_SMALL.split()[number]]
    for size, name in _SCALES:
        if number >= size:
            head, rest = [*_cardinal(number // size), name], number % size
            break
    else:
        head, rest = [_TENS.split()[number // 10]], number % 10
    return head + (_cardinal(rest) if rest else [])


def _digits(digits: str) -> list[str]:
    return ["oh" if digit == "0" else _cardinal(int(digit))[0] for digit in digits]


def _pair(digits: str, round_word: str) -> list[str]:
    """The last two digits of a year or of a time of day."""
    if digits == "00":
        return [round_word]
    return _digits(digits) if digits[0] == "0" else _cardinal(int(digits))


def _whole(written: str, may_be_year: bool) -> list[str]:
    digits = written.replace(",", "")
    if len(digits) > 12 or (len(digits) > 1 and digits[0] == "0"):
        return _digits(digits)
    number = int(digits)
    if may_be_year and digits == written and (1100 <= number < 2000 or 2010 <= number < 2100):
        return _cardinal(number // 100) + _pair(digits[2:], "hundred")
    return _cardinal(number)


def spell_out(numeral: str) -> list[str]:
    """The words for text that matches NUMERAL: `21st`, `1999`, `60s`, `3.5`, `4:30` or `$5`."""
    currency, whole, mark, fraction, ending = _PARTS.findall(numeral)[0]
    words = _whole(whole, may_be_year=not (currency or mark) and ending in ("", "s"))
    if mark:
        words += _pair(fraction, "o'clock") if mark == ":" else ["point", *_digits(fraction)]
    last = words[-1]
    if ending == "s":
        words[-1] = re.sub("y$", "ie", last) + ("es" if last == "six" else "s")
    elif ending:
        words[-1] = _ORDINALS.get(last, re.sub("y$", "ie", last) + "th")
    if currency:
        words.append(_CURRENCIES[currency] + ("" if words == ["one"] else "s"))
    return words
