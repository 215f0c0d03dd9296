from annotation.models import crowd, datasets, images, tasks

__all__ = ["crowd", "datasets", "images", "tasks"]
