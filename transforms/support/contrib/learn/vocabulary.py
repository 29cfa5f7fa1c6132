"""`tf.contrib.learn.preprocessing.CategoricalVocabulary`: numbers words from 1; 0 is unknown."""

from __future__ import annotations

from collections import defaultdict
from typing import Any


class CategoricalVocabulary:
    """The attributes keep their old names, which pickled vocabularies and many programs use."""

    def __init__(self, unknown_token: str = "<UNK>", support_reverse: bool = True) -> None:
        self._unknown_token = unknown_token
        self._support_reverse = support_reverse
        self._freq: dict[Any, int] = defaultdict(int)
        self._freeze = False
        self._renumber([])

    def _renumber(self, categories: list[Any]) -> None:
        self._reverse_mapping = [self._unknown_token, *categories]
        self._mapping = {category: index for index, category in enumerate(self._reverse_mapping)}

    def __len__(self) -> int:
        return len(self._mapping)

    def freeze(self, freeze: bool = True) -> None:
        self._freeze = freeze

    def get(self, category: Any) -> int:
        """The id of `category`. A new one gets the next id, or 0 if the vocabulary is frozen."""
        if category not in self._mapping and not self._freeze:
            self._mapping[category] = len(self._mapping)
            if self._support_reverse:
                self._reverse_mapping.append(category)
        return self._mapping.get(category, 0)

    def add(self, category: Any, count: int = 1) -> None:
        if self.get(category):
            self._freq[category] = self._freq.get(category, 0) + count

    def trim(self, min_frequency: int, max_frequency: int = -1) -> None:
        """Keep what was seen more than the minimum and less than the maximum, commonest first."""
        by_name = sorted(self._freq, key=lambda category: (isinstance(category, str), category))
        self._freq = {
            category: self._freq[category]
            for category in sorted(by_name, key=lambda category: -self._freq[category])
            if self._freq[category] > min_frequency
            and not 0 < max_frequency <= self._freq[category]
        }
        self._renumber(list(self._freq))

    def reverse(self, class_id: int) -> Any:
        if not self._support_reverse:
            raise ValueError("This vocabulary was made with support_reverse=False.")
        return self._reverse_mapping[class_id]
