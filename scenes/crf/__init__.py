"""The scene model of Zitnick, Parikh and Vanderwende (2013). Nothing here needs Django."""
