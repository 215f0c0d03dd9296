import vision.modelkinds  # noqa: F401 (it registers the geometry model, and is not an app that would be searched)
