"""Reads printed mathematics as a student would, in decimal arithmetic. It shares no code with the app."""

import re
from decimal import Decimal, localcontext
from itertools import pairwise

import numpy as np

RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
NUMBER = r"\d+(?:[,\u202f]\d{3}(?!\d))*(?:\.\d+)?"
TOKEN = re.compile(rf"{NUMBER}|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|log₂|log_\{{10\}}|[a-z]+|\S")
LITERAL = re.compile(rf"−?({NUMBER})(?:×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?(%?)")
CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|", "⌊": "⌋"}
FUNCTIONS = {
    "√": Decimal.sqrt,
    "ln": Decimal.ln,
    "exp": Decimal.exp,
    "log₂": lambda x: x.ln() / Decimal(2).ln(),
    "log_{10}": Decimal.log10,
    "max": lambda x: max(np.ravel(x)),
    "min": lambda x: min(np.ravel(x)),
    "argmax": lambda x: set(np.flatnonzero(np.ravel(x) == max(np.ravel(x))) + 1),
    "argmin": lambda x: set(np.flatnonzero(np.ravel(x) == min(np.ravel(x))) + 1),
    "sign": lambda x: Decimal(1 if x > 0 else -1),
    "shrink": lambda x: max(abs(x[0]) - x[1], Decimal(0)).copy_sign(x[0]),
}


class Symbolic(Exception):
    """The text is not made of numbers alone."""


class Reader:
    def __init__(self, text):
        self.tokens = TOKEN.findall(text)[::-1]

    def take(self, *options):
        return self.tokens.pop() if self.tokens and self.tokens[-1] in options else None

    def sum(self):
        value = -self.product() if self.take("−", "+") == "−" else self.product()
        while sign := self.take("+", "−"):
            value = value + self.product() if sign == "+" else value - self.product()
        return value

    def product(self):
        value = self.power()
        while True:
            if self.take("/"):
                value = value / self.power()
            elif self.take("×") or (self.tokens and self.tokens[-1] in (*FUNCTIONS, "(", "[")):
                value = value * self.power()
            else:
                return value

    def power(self):
        value = self.atom()
        if self.take("^"):
            return value ** self.atom()
        if self.tokens and self.tokens[-1][0] in "⁻⁰¹²³⁴⁵⁶⁷⁸⁹":
            return value ** int(self.tokens.pop().translate(RAISED))
        return value / 100 if self.take("%") else value

    def atom(self):
        token = self.tokens.pop() if self.tokens else ""
        if token in FUNCTIONS:
            return FUNCTIONS[token](self.power())
        if token in CLOSING:
            items = [self.sum()]
            while self.take(","):
                items.append(self.sum())
            if not self.take(CLOSING[token]):
                raise Symbolic
            value = items[0] if len(items) == 1 else np.array(items)
            return abs(value) if token == "|" else value // 1 if token == "⌊" else value
        if re.fullmatch(NUMBER, token):
            return Decimal(re.sub("[,\u202f]", "", token))
        if token == "½":
            return Decimal("0.5")
        raise Symbolic


def value_of(text):
    reader = Reader(text)
    value = reader.sum()
    if reader.tokens:
        raise Symbolic
    return value


def half_units(text):
    """Half a unit in the last place of each number. Trailing zeros are dropped, so 0.5 stands for 0.50."""
    for digits, power, share in LITERAL.findall(text):
        number = Decimal(re.sub("[,\u202f]", "", digits))
        last = -1 if share and "." not in digits else number.as_tuple().exponent
        last = last if share else min(last, number.adjusted() - 1) if number else -30
        yield Decimal(5).scaleb(last - 1 + int(power.translate(RAISED) or 0) - 2 * bool(share))


def _holds(left, relation, right):
    a, b = value_of(left), value_of(right)
    if isinstance(a, set):  # the printed numbers may tie
        return int(b) in a
    if relation in "<≤>≥":
        return {"<": a < b, "≤": a <= b, ">": a > b, "≥": a >= b}[relation]
    if LITERAL.sub("", right).strip(" (),+"):  # a step on the way to the result
        return np.all(abs(a - b) <= Decimal("0.005") * abs(b))
    slack = np.array(list(half_units(right))) * Decimal("1.000001")
    if relation == "≈":  # terms cancel, and their rounding leaves a little over
        largest = max(abs(value_of(number[0])) for number in LITERAL.finditer(left))
        slack = np.where(b == 0, largest / 100, slack)
    return np.all(abs(a - b) <= slack)


def claims(text):
    """Each relation between two numerical expressions in `text`, as (the relation, whether it holds)."""
    text = re.sub(r" \(standardised\)| dB| percentage points", "", text)
    for clause in re.split(r";|:|,  |\n|, (?=[^\d−(]+ = )", text):
        parts = re.split(r" ([=≈<≤>≥←]) ", clause)
        for (left, right), relation in zip(pairwise(parts[::2]), parts[1::2], strict=True):
            try:
                with localcontext(prec=50):
                    holds = bool(_holds(left, relation, right))
            except Symbolic:
                continue
            except ArithmeticError:
                holds = False
            yield f"{left} {relation} {right}".strip(), holds


def calculates(text):
    """Does an operator join two numbers? This needs no parsing, so it notices what `claims` cannot read."""
    # Powers of ten, subscripts and a variable's coefficient are no calculation.
    text = re.sub(r"×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|_\{.*?\}|[\d.]+\)? (?=[a-z]_)", "", text)
    return bool(re.search(r"\d[)²|]* ?[+−×/] ?[(|−]*\d", text))
