"""The fault simulation at full length."""

from testkit.simulation.__main__ import main

if __name__ == "__main__":
    main()
