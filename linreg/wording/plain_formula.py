"""A lesson's LaTeX as a line of text, for a page that has nothing to typeset it with."""

import re

_SYMBOLS = {
    **dict(zip(["alpha", "beta", "epsilon", "theta", "lambda", "mu", "sigma", "sum"], "αβεθλμσΣ", strict=True)),
    **dict(zip(["partial", "nabla", "top", "dots", "times", "cdot", "in", "mid"], "∂∇ᵀ…×·∈|", strict=True)),
    **dict(zip(["leftarrow", "Rightarrow", "propto", "approx", "le", "ge"], "←⇒∝≈≤≥", strict=True)),
    **dict(zip(["to", "infty", "pm", "ne"], "→∞±≠", strict=True)),
    **dict.fromkeys(["Big", "big", "left", "right"], ""),
    **dict.fromkeys([",", " "], " "),
    "quad": "\N{EM SPACE}",
    "qquad": "\N{EM SPACE}\N{EM SPACE}",
    "exp": "exp",
    "ln": "ln",
}
_ACCENTS = {"hat": "\N{COMBINING CIRCUMFLEX ACCENT}", "bar": "\N{COMBINING MACRON}"}
_SMALL = {
    "^": dict(zip("0123456789+−intᵀ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿᵗᵀ", strict=True)),
    "_": dict(zip("0123456789+−ijntx", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₙₜₓ", strict=True)),
}


def plain_formula(latex: str) -> str:
    """One with anything that is not known here is left as it was typed."""
    tokens = re.findall(r"\\text\{[^{}\\]*\}|\\[A-Za-z]+|\\.|.", " ".join(latex.replace("$", "").split()))
    parts = []
    try:
        while tokens:
            parts.append(_take(tokens))
    except (LookupError, RecursionError):
        return latex
    return re.sub(" +", " ", "".join(parts)).strip()


def _take(tokens: list[str]) -> str:
    """The next symbol, group or command, as text."""
    match token := tokens.pop(0):
        case "{":
            parts = []
            while tokens[0] != "}":
                parts.append(_take(tokens))
            tokens.pop(0)
            return "".join(parts)
        case "^" | "_":
            text, small = _argument(tokens), _SMALL[token]
            return "".join(small[each] for each in text) if set(text) <= set(small) else f"{token}({text})"
        case r"\frac":
            return f"({_bracketed(_argument(tokens))}/{_bracketed(_argument(tokens))})"
        case r"\hat" | r"\bar":
            text, accent = _argument(tokens), _ACCENTS[token[1:]]
            return "".join(letter + accent for letter in text)
    if token.startswith(r"\text{"):
        return token[6:-1]
    return _SYMBOLS[token[1:]] if token.startswith("\\") else token.replace("-", "−")


def _argument(tokens: list[str]) -> str:
    if tokens[0] == " ":
        tokens.pop(0)
    return _take(tokens).strip()


def _bracketed(text: str) -> str:
    """Unless it is one quantity, with any power or index."""
    return text if re.fullmatch(r"∂ ?\w|\|\w\||[\d.]+|\w[⁰¹²³⁴-⁹₀-₉ᵢⱼₓ]*", text) else f"({text})"
