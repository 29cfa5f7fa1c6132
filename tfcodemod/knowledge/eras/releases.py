"""What is known of the releases that a program was written for, and how each part is known."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from tfcodemod.analysis.project.facts import Version

ANY: Version = (0, 0)
NO_LIMIT: Version = (999, 999)


class Release(NamedTuple):
    package: str
    version: Version


PYTHON_3 = Release("python", (3, 0))
PYTHON_3_8 = Release("python", (3, 8))  # the first without TensorFlow 1
TENSORFLOW_2 = Release("tensorflow", (2, 0))
TENSORFLOW_2_16 = Release("tensorflow", (2, 16))  # the first on Keras 3
KERAS_2_4 = Release("keras", (2, 4))  # the first that needs TensorFlow 2
KERAS_3 = Release("keras", (3, 0))
# By the name that is imported, the release since which a library computes something else.
LIBRARIES = {
    "networkx": Release("networkx", (3, 0)),
    "numpy": Release("numpy", (2, 0)),
    "pandas": Release("pandas", (2, 0)),
    "scipy": Release("scipy", (1, 11)),
    "sklearn": Release("scikit-learn", (1, 4)),
}
# When each came out, and the oldest Python that it runs on.
_HISTORY = {
    TENSORFLOW_2: (date(2019, 9, 30), (2, 7)),
    Release("tensorflow", (2, 4)): (date(2020, 12, 14), (3, 6)),
    Release("tensorflow", (2, 9)): (date(2022, 5, 16), (3, 7)),
    Release("tensorflow", (2, 10)): (date(2022, 9, 6), (3, 7)),
    Release("tensorflow", (2, 11)): (date(2022, 11, 18), (3, 7)),
    LIBRARIES["networkx"]: (date(2023, 1, 8), (3, 8)),
    LIBRARIES["pandas"]: (date(2023, 4, 3), (3, 8)),
    LIBRARIES["scipy"]: (date(2023, 6, 25), (3, 9)),
    KERAS_3: (date(2023, 11, 27), (3, 9)),
    LIBRARIES["sklearn"]: (date(2024, 1, 18), (3, 9)),
    LIBRARIES["numpy"]: (date(2024, 6, 16), (3, 9)),
}
DATES = sorted(day for day, _ in _HISTORY.values())
# What cannot be installed beside an older release than these.
_NEEDS = {
    KERAS_3: [TENSORFLOW_2_16],
    PYTHON_3_8: [TENSORFLOW_2],
    LIBRARIES["numpy"]: [Release("tensorflow", (2, 18)), KERAS_3],
}


class Claim(NamedTuple):
    """That a package's release lies between two, both included."""

    package: str
    first: Version
    last: Version
    source: str  # in words

    @staticmethod
    def before(release: Release, source: str) -> "Claim":
        major, minor = release.version
        return Claim(release.package, ANY, (major, minor - 1) if minor else (major - 1, 99), source)

    @staticmethod
    def since(release: Release, source: str) -> "Claim":
        return Claim(release.package, release.version, NO_LIMIT, source)


class Claims(tuple[Claim, ...]):
    """Each question is answered with the source of the first claim that tells, or with nothing."""

    def plus(self, *claims: Iterable[Claim]) -> "Claims":
        return Claims([*self, *(claim for each in claims for claim in each)])

    def before(self, release: Release) -> str:
        for claim in self:
            if claim.package == release.package and claim.last < release.version:
                return claim.source
        needed = list(_NEEDS.get(release, ()))
        if release in _HISTORY and release != TENSORFLOW_2:
            needed.append(Release("python", _HISTORY[release][1]))
        needed += [PYTHON_3_8] if release.package == "python" and release > PYTHON_3_8 else []
        return next(filter(None, map(self.before, needed)), "")

    def since(self, release: Release) -> str:
        claims = (claim for claim in self if claim.package == release.package)
        return next((claim.source for claim in claims if claim.first >= release.version), "")

    def latest(self, package: str) -> Version | None:
        limits = [claim.last for claim in self if claim.package == package]
        return min((limit for limit in limits if limit[1] < 99), default=None)

    @property
    def tensorflow_1(self) -> str:
        """Python 2 and Keras 2.3 also ran the first releases of TensorFlow 2, which few used."""
        unless_later = self.before(KERAS_2_4) or self.before(PYTHON_3)
        return self.before(TENSORFLOW_2) or ("" if self.since(TENSORFLOW_2) else unless_later)

    @property
    def tensorflow_2(self) -> str:
        return self.since(TENSORFLOW_2) or self.since(KERAS_2_4) or self.since(PYTHON_3_8)

    @property
    def keras_3(self) -> str:
        later_python = self.since(Release("python", (3, 12)))
        return self.since(KERAS_3) or self.since(TENSORFLOW_2_16) or later_python


def claims_of_date(day: date) -> Iterator[Claim]:
    """For code that was as it is now before that day."""
    source = f"git shows no change to it since before {day}"
    return (Claim.before(release, source) for release, (out, _) in _HISTORY.items() if day <= out)
