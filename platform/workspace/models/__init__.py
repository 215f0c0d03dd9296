from workspace.models import jobs, people, projects, releases, versions

__all__ = ["jobs", "people", "projects", "releases", "versions"]
