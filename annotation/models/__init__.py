from annotation.models import crowd, datasets, images, marketplaces, pay, tasks

__all__ = ["crowd", "datasets", "images", "marketplaces", "pay", "tasks"]
