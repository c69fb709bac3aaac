"""`cardhall`, with its clock set back: `python -m back_then SECONDS_SINCE_1970 run`."""

import runpy
import sys
import time

if __name__ == "__main__":
    real_time = time.time
    seconds_back = real_time() - float(sys.argv.pop(1))
    time.time = lambda: real_time() - seconds_back
    runpy.run_module("bot", run_name="__main__")
