"""Sceneloom's clip art: what a scene can hold, where things attach, and how a scene is drawn."""
