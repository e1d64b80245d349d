"""`python -m builder [FOLDER]` builds the site, by default into dist/."""

import sys
from pathlib import Path

from builder.site import build_site, urls_from_environment
from builder.tools import ROOT, BuildError

try:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "dist"
    build_site(folder, *urls_from_environment())
except BuildError as error:
    sys.exit(f"build failed: {error}")
