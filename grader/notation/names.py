"""The lecturer's names for classes and features, as students shorten and join them."""

import re
from functools import lru_cache

from .plain import plain
from .words import LITTLE_WORDS, NOUNS, any_of

# The minus of `Rh-` joins nothing, and `H1` may be typed as `H_1`.
_JOINT = re.compile(r"[-_ ]+(?=\w)|(?<=[^\W\d_])(?=\d)")
# In `no disease`, the other word alone means the opposite.
_NEGATES = re.compile(any_of("no not non without free false fake"))
_EVERYDAY = re.compile(f"{LITTLE_WORDS}|{NOUNS}|{any_of('class type high large small positive negative')}")


@lru_cache(maxsize=64)
def name_patterns(names: tuple[str, ...]) -> list[str]:
    """For each name, a pattern for all of it, or for a word that is its alone, as `mild` in `mildly ill`."""
    worded = [_JOINT.split(plain(name).removeprefix("the ")) for name in names]
    patterns = []
    for words in worded:
        spellings = ["[-_ ]?".join(map(re.escape, words)) or "(?!)"]
        others = " ".join(word for other in worded if other is not words for word in other)
        for place, word in enumerate(
            words if len(words) > 1 and not _NEGATES.search(" ".join(words)) else []
        ):
            stem = word.removesuffix("ly")
            if len(stem) > 3 and stem.isalpha() and stem not in others and not _EVERYDAY.fullmatch(word):
                rest = "".join(f"[-_ ]?{re.escape(each)}(?:ness)?" for each in words[place + 1 :])
                spellings.append(f"{stem}(?:ly)?(?:{rest})?")
        patterns.append(f"(?:{'|'.join(spellings)})")
    return patterns
