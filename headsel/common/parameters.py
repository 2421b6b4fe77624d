"""scikit-learn's protocol for an object's parameters, which saves importing it."""

import inspect
import reprlib
from typing import Any, Self, TypeVar

from headsel.errors import HeadselError

T = TypeVar("T")


class Parameters:
    """The constructor stores its arguments under their names. Grid search needs no more."""

    @classmethod
    def _get_param_names(cls) -> list[str]:
        given = list(inspect.signature(cls.__init__).parameters.values())[1:]
        return sorted(p.name for p in given if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, a parameter's own parameters too, as `name__theirs`."""
        found = {name: getattr(self, name) for name in self._get_param_names()}
        for name, value in list(found.items()) if deep else ():
            if _has_parameters(value):
                found |= {f"{name}__{key}": own for key, own in value.get_params().items()}
        return found

    def set_params(self, **params: Any) -> Self:
        """A parameter is set before any of its own, which are given as `name__theirs`."""
        known = self._get_param_names()
        for key in sorted(params, key=lambda key: key.count("__")):
            name, _, theirs = key.partition("__")
            if name not in known or (theirs and not _has_parameters(getattr(self, name))):
                raise HeadselError(
                    f"{type(self).__name__} has no parameter {key!r}; "
                    f"it has {', '.join(self.get_params()) or 'none'}"
                )
            if theirs:
                getattr(self, name).set_params(**{theirs: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def __repr__(self) -> str:
        usual = inspect.signature(type(self).__init__).parameters
        own = self.get_params(deep=False).items()
        changed = (f"{name}={_shown(v)}" for name, v in own if repr(v) != repr(usual[name].default))
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.base import BaseEstimator

        return BaseEstimator().__sklearn_tags__()


def clone(value: T) -> T:
    """An unfitted copy, as by `sklearn.base.clone`, which it leaves all but plain cases to."""
    if type(value) in (str, int, float, bool, type(None)):
        return value
    if isinstance(value, list | tuple) and type(value) in (list, tuple):
        return type(value)(map(clone, value))
    if isinstance(value, Parameters) and not hasattr(value, "__sklearn_clone__"):
        return type(value)(**{n: clone(own) for n, own in value.get_params(deep=False).items()})
    from sklearn import base

    return base.clone(value, safe=False)


def _has_parameters(value: object) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, type)


def _shown(value: object) -> str:
    """An opened model's analyzer holds its whole stop list."""
    return reprlib.repr(value) if isinstance(value, list) and len(value) > 30 else repr(value)
