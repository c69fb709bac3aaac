"""Lays a package out as pip would, for a fresh process to find."""

import os
import subprocess
import sys

from tests.phone import ROOT

TALLY = "from dataclasses import replace\nfrom tests import tally\n"


def install(site, name, source):
    (site / name).mkdir(parents=True)
    (site / name / "__init__.py").write_text(source)
    offer(site, name, name)


def offer(site, name, module):
    (record := site / f"{module}-1.0.dist-info").mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}-package\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[cardhall.games]\n{name} = {module}:BOX\n")


def python(site, *arguments):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join((str(ROOT), str(site)))}
    environment.pop("PYTHONHASHSEED", None)
    return subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)


def cardhall(site, *arguments):
    return python(site, "-m", "bot", *arguments)
