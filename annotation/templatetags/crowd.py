from decimal import Decimal

from django import template

from annotation.admission import Engagement, engagement_of
from annotation.money import written
from workspace.access import Access

register = template.Library()


@register.simple_tag
def engagement(access: Access) -> Engagement | None:
    return engagement_of(access.member) if access.member else None


@register.filter
def money(amount: Decimal | None, currency: str = "") -> str:
    return "–" if amount is None else f"{written(amount)} {currency}".strip()


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    units = (("days", 86400), ("h", 3600), ("min", 60))
    return next(
        (f"{seconds / size:.0f} {unit}" for unit, size in units if seconds >= 2 * size), f"{seconds:.0f} s"
    )
