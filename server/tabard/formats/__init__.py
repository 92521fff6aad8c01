"""Readers and writers of files: maps, pictures, sounds, roll tables, characters and archives.

A file is recognised by its content, never by its name.
"""
