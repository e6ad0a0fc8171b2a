"""Find the set that the submissions answer."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from ..exercises.errors import ExgenError
from ..exercises.key import KEY_FILE, Key, load_key
from .layout import GRADES_FOLDER, RECORD_FILE

SETS_FOLDER = Path("sets")


@dataclass(frozen=True, slots=True)
class _Candidate:
    folder: Path
    key: Key
    """With only the sheets that were answered."""


def find_set(codes: Collection[str]) -> tuple[Path, list[str]]:
    """The folder under `sets/` with most of these sheets, and any remark on how it was chosen."""
    folders = sorted(path.parent for path in SETS_FOLDER.glob(f"*/{KEY_FILE}"))
    if not folders:
        raise ExgenError(f"there is no set under {SETS_FOLDER}/ here; name the set's folder with --set")
    if len(folders) == 1:
        return folders[0], []
    candidates = sorted(_candidates(folders, codes), key=_preference, reverse=True)
    if not candidates:
        raise ExgenError(f"no set under {SETS_FOLDER}/ has the submissions' codes; name the set with --set")
    best, *others = candidates
    sheets = {sheet.code: sheet for sheet in best.key.sheets}
    remarks = []
    for other in others:
        both = f"{best.folder} and {other.folder}"
        shared = [sheet for sheet in other.key.sheets if sheet.code in sheets]
        if shared and (
            other.key.problems != best.key.problems or any(one != sheets[one.code] for one in shared)
        ):
            raise ExgenError(f"{both} hold different sheets under the same codes; choose one with --set")
        if not shared and len(other.key.sheets) == len(sheets):
            raise ExgenError(f"the submissions are from both {both}; choose one with --set")
        if shared:
            remarks.append(f"{both} hold the same sheets. {best.folder} was used; --set chooses the other.")
    return best.folder, remarks


def _candidates(folders: list[Path], codes: Collection[str]) -> list[_Candidate]:
    names = {code[:4] for code in codes}
    candidates, errors = [], []
    for folder in folders:
        try:
            key = load_key(folder)
        except ExgenError as error:
            # Another week's damaged key is no reason to stop.
            if folder.name[:4] in names:
                raise
            errors.append(error)
            continue
        if answered := tuple(sheet for sheet in key.sheets if sheet.code in codes):
            candidates.append(_Candidate(folder, replace(key, sheets=answered)))
    if errors and not candidates:
        raise errors[0]
    return candidates


def _preference(candidate: _Candidate) -> tuple[int, bool]:
    """Of two that are alike, the one graded before has the lecturer's overrides and earlier results."""
    return len(candidate.key.sheets), (candidate.folder / GRADES_FOLDER / RECORD_FILE).exists()
