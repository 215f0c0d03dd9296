from django import template

from scenes.queries import has_tasks
from workspace.access import Access

register = template.Library()


@register.filter
def has_scene_tasks(access: Access) -> bool:
    return has_tasks(access.project, access.member)
