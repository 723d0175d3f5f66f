#!/usr/bin/env python
"""The `tessera` command, run from a checkout: the site's state defaults to ./data."""

import os
from pathlib import Path

from config.cli import main

if __name__ == "__main__":
    os.environ.setdefault("TESSERA_DATA_DIR", str(Path(__file__).resolve().parent / "data"))
    main()
