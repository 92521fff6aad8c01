"""The paths and flags of the programs that the benchmarks start."""

import os
import shutil
import sys
from pathlib import Path

TABARD = str(Path(sys.executable).with_name("tabard"))
CHROMIUM = shutil.which(os.environ.get("TABARD_CHROMIUM", "chromium"))
CHROMIUM_FLAGS = "--enable-unsafe-swiftshader", "--disable-background-networking"
