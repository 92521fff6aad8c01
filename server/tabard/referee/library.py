"""Sheets as they leave a world and enter one."""

from tabard.referee.binding import Duties

DUTIES = Duties()
