"""Exact amounts of money."""

from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django.db import models

PLACES = 4
CENT = Decimal("0.01")
MOST = Decimal(10**9)

if TYPE_CHECKING:
    _Base = models.Field[Any, Any]
else:
    _Base = models.Field


class MoneyField(_Base):
    """A Decimal, stored as a count of ten-thousandths because SQLite would add decimals as floats."""

    def get_internal_type(self) -> str:
        return "BigIntegerField"

    def from_db_value(self, value: int | None, *_: object) -> Decimal | None:
        return None if value is None else from_units(value)

    def get_prep_value(self, value: Any) -> int | None:
        return None if value is None else to_units(value)


def to_units(amount: Decimal | int) -> int:
    return int(amount * 10**PLACES)


def from_units(units: int | Decimal) -> Decimal:
    return Decimal(units).scaleb(-PLACES)


def written(amount: Decimal | int) -> str:
    """With two decimals, or as many more as it takes to be exact."""
    whole, _, fraction = f"{amount:.{PLACES}f}".partition(".")
    return f"{whole}.{fraction.rstrip('0'):0<2}"
