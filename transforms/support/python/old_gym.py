"""Gym's environments as they behaved before 0.26."""

import hashlib
from typing import Any

import gym
import numpy as np


def make(name: str, **options: Any) -> Any:
    if tuple(map(int, gym.__version__.split(".")[:2])) < (0, 26):
        return gym.make(name, **options)
    # Gym's checker fails on NumPy 2.
    return Environment(gym.make(name, **{"disable_env_checker": True, **options}))


class _Random(np.random.RandomState):
    """The old generator, with the one new name that environments use."""

    integers = np.random.RandomState.randint


class Environment:
    """`reset` gives the observation alone, `step` gives four values, and `seed` is there."""

    def __init__(self, inner: Any) -> None:
        vars(self)["_inner"] = inner

    def __getattr__(self, name: str) -> Any:
        if name == "_inner":  # while it is copied
            raise AttributeError(name)
        value = getattr(self._inner, name)
        return Environment(value) if isinstance(value, gym.Env) else value

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._inner, name, value)

    def reset(self, **options: Any) -> Any:
        return self._inner.reset(**options)[0]

    def step(self, action: Any) -> tuple[Any, Any, bool, dict[str, Any]]:
        observation, reward, has_ended, is_cut, info = self._inner.step(action)
        if is_cut:
            info["TimeLimit.truncated"] = not has_ended
        return observation, reward, bool(has_ended or is_cut), info

    def seed(self, seed: int | None = None) -> list[int | None]:
        """Gym stretched a seed by hashing it."""
        digest = hashlib.sha512(str(seed if seed is None else seed % 2**64).encode()).digest()
        words = None if seed is None else np.frombuffer(digest[:8], "<u4")
        self._inner.unwrapped.np_random = _Random(words)
        return [seed]

    def render(self, mode: str = "human", close: bool = False) -> Any:
        if close:
            return self._inner.close()
        self._inner.unwrapped.render_mode = mode
        return self._inner.unwrapped.render()
