"""Times the studio. It prints tables in Markdown, and judges nothing.

usage: python StudioBench BIPACK BENCH-MEDIA
"""

import sys
from pathlib import Path

import browser
import server

server.run(sys.argv[1], Path(sys.argv[2]))
browser.run(sys.argv[1], Path(sys.argv[2]))
