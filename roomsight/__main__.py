import sys

from roomsight.cli import main

sys.exit(main())
