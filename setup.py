"""Builds the extension and the program with CMake. All else is in pyproject.toml."""
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("ZERMELO_BUILD", ROOT / "build" / "wheel"))  # a folder that is built already saves minutes
STAGE = Path("build") / "wheel-stage"


class BuildWithCMake(build_ext):
    def build_extension(self, ext: Extension) -> None:
        shutil.rmtree(STAGE, ignore_errors=True)
        fresh = [] if (BUILD / "CMakeCache.txt").exists() else ["-DZERMELO_TESTS=OFF", "-DZERMELO_INSTALL=OFF"]
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
        for words in (
            ["-S", ROOT, "-B", BUILD, *fresh, "-DZERMELO_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}",
             f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"],
            ["--build", BUILD, "--parallel", jobs, "--target", "zermelo_cli", "zermelo_python"],
            ["--install", BUILD, "--component", "python", "--prefix", STAGE, "--strip"],
        ):
            subprocess.run(["cmake", *map(str, words)], check=True)
        target = Path(self.get_ext_fullpath(ext.name))
        self.mkpath(str(target.parent))
        self.copy_file(str(STAGE / "_core.so"), str(target))
        shutil.rmtree(target.parent / "libraries", ignore_errors=True)
        shutil.copytree(STAGE / "libraries", target.parent / "libraries")


setup(
    version=re.findall(r"project\(zermelo VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("zermelo._core", [])],
    cmdclass={"build_ext": BuildWithCMake},
    data_files=[("bin", [str(STAGE / "zermelo")])],  # the program itself, since a launcher in Python would start slowly
)
