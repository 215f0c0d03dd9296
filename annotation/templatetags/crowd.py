from decimal import Decimal

from django import template
from django.urls import reverse
from django.utils.html import format_html

from annotation.admission import Engagement, engagement_of
from annotation.flags import MEANINGS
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
def meanings(flags: str) -> list[str]:
    return [MEANINGS[flag] for flag in flags.split()]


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


@register.simple_tag(takes_context=True)
def section(context: template.Context, name: str, label: str) -> str:
    """A link to one of the pages under a tab."""
    url = reverse(name, args=[context["project"].slug])
    current = "page" if url == context["request"].path else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)
