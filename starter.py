"""One chat message in, its reply out: `python starter.py --phone +525588112299 "Hola"`."""

import sys

from mostrador.cli.app import main

if __name__ == "__main__":
    main(["send", *sys.argv[1:]])
