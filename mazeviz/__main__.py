import sys

from mazeviz.cli import main

sys.exit(main())
