"""The canvas, its array arithmetic and its lighting, which all the maps share."""
