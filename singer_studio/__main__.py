"""`python -m singer_studio` is the `singer-studio` command."""

from singer_studio.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
