"""tidy.py BUILD_FOLDER runs clang-tidy on all C++ code that a build compiles.

Most of clang-tidy's time goes into the system's headers, so related files are joined and checked
as one. If a group has a finding, or names in its files clash, they are checked again one by one.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The files whose objects match one pattern are joined. Any other file is checked alone.
GROUPS = {
    "tests": r"/spindrift_tests\.dir/Unity/",
    "views": r"/spindrift_ui_(widgets|panel|timeline|stage|dialogs|shell)\.dir/",
    "window": r"/spindrift_ui_(core|player)\.dir/",
    "engine": r"/spindrift_(sim|cpu|gl|gpu|measure|export)\.dir/Unity/",
    "formats": r"/spindrift_(base|image|model|sound|live|import)\.dir/Unity/",
    "scenes": r"/spindrift_(formula|scene)\.dir/",
    "tools": r"/(spindrift(_monkey|_soak|_shaders)?|embed|core_alone|editor|show|waits)\.dir/",
    "fuzz": r"/fuzz/",
}
GCC_ONLY = ("-fschedule-insns", "-fsched-pressure",
            "--param=sra-max-scalarization-size-Ospeed=8192")
# Each file of a group gets its own name for these.
ENTRY_POINTS = ["main", "LLVMFuzzerTestOneInput"]

Commands = dict[str, list[str]]


def read_commands(build: Path) -> tuple[Commands, dict[str, list[str]]]:
    """Returns the compiler's flags for each file, and the files of each group."""
    flags: Commands = {}
    groups: dict[str, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file, words = entry["file"], shlex.split(entry["command"])
        # The kernels are listed once for each instruction set, and the first is enough.
        if file.endswith((".cpp", ".cxx")) and file not in flags:
            output = words.index("-o")
            shared = [word for word in words[1:output] if word not in GCC_ONLY]
            flags[file] = shlex.split(shlex.join(shared).replace("-isystem ", "-isystem"))
            group = next((name for name, pattern in GROUPS.items()
                          if re.search(pattern, words[output + 1])), file)
            groups.setdefault(group, []).append(file)
    return flags, groups


def tidy(file: str, flags: list[str]) -> str:
    """Returns the findings, or nothing if the file is clean."""
    result = subprocess.run(
        ["clang-tidy", "--quiet", file, "--", *flags, "-Wno-unknown-warning-option",
         "-fno-caret-diagnostics"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return "" if result.returncode == 0 else result.stdout or f"clang-tidy failed on {file}\n"


def tidy_group(joined: Path, files: list[str], flags: Commands) -> str:
    if len(files) > 1:
        joined.write_text("".join(
            "".join(f"#undef {name}\n#define {name} {name}{number}\n" for name in ENTRY_POINTS)
            + f'#include "{file}"\n' for number, file in enumerate(files)))
        all_flags = dict.fromkeys(flag for file in files for flag in flags[file])
        # A renamed main() no longer returns 0 by itself.
        findings = tidy(str(joined), [*all_flags, "-Wno-return-type"])
        if not findings:
            return ""
        first = next((line for line in findings.splitlines() if ": error: " in line), findings)
        print(f"Checking the files of {joined.name} one by one, after: {first}", flush=True)
    return "".join(tidy(file, flags[file]) for file in files)


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    flags, groups = read_commands(build)
    (build / "tidy").mkdir(exist_ok=True)
    # The groups take longest, so they go first.
    names = sorted(groups, key=lambda name: name not in GROUPS)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        findings = "".join(pool.map(
            lambda name: tidy_group(build / "tidy" / f"{Path(name).stem}.cpp", groups[name], flags),
            names))
    sys.exit(findings or None)


if __name__ == "__main__":
    main()
