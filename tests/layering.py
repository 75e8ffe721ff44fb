"""Each folder of src/ uses only those before it, and only base/platform/ calls the operating system."""

import re
import sys
from pathlib import Path

LAYERS = ["base", "language", "ir", "analysis", "codegen", "engines", "laws", "app"]
# Headers that end in .h and are not the system's. The HTTP plugin sets options on httplib's own socket.
LIBRARIES = re.compile(r"(fmt|hwy)/.*|(emmintrin|iconv|xxhash|zstd|zstd_errors|httplib|mpi)\.h")
SOCKETS = ("app/web/plugin/http.cpp", "fcntl.h")


def faults_in(path, text):
    layer = path.split("/")[0]
    if layer not in LAYERS:
        yield f"{path} is in none of the layers"
        return
    for header in re.findall(r'^#include "(\w+)/', text, re.MULTILINE):
        if header in LAYERS and LAYERS.index(header) > LAYERS.index(layer):
            yield f"{path} uses {header}/, which comes after it"
    for header in re.findall(r"^#include <(\S+\.h|csignal)>", text, re.MULTILINE):
        if not path.startswith("base/platform/") and not LIBRARIES.fullmatch(header) and (path, header) != SOCKETS:
            yield f"{path} includes <{header}>, which belongs behind base/platform/"


def main():
    assert list(faults_in("ir/a.cpp", '#include "engines/solver.hpp"\n#include <unistd.h>\n#include "base/b.hpp"')) == [
        "ir/a.cpp uses engines/, which comes after it",
        "ir/a.cpp includes <unistd.h>, which belongs behind base/platform/",
    ]
    source = Path(__file__).resolve().parent.parent / "src"
    files = sorted(source.rglob("*.[ch]pp"))
    assert files
    faults = [fault for file in files for fault in faults_in(file.relative_to(source).as_posix(), file.read_text())]
    sys.exit("\n".join(faults) or None)


main()
