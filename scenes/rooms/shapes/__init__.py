"""The objects' shapes at real sizes. Each stands on y = 0 and has its front towards +z."""
