"""The records that mark a world's log: chapters, bookmarks, preparation and withheld ranges."""
