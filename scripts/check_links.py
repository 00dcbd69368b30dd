"""Checks that each link in the Markdown files leads to a file, and to a heading in it."""

import re
import subprocess
import sys
from pathlib import Path


def prose_of(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_in(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_broken(page: Path, link: str) -> bool:
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return not target.exists() or (anchor != "" and anchor not in anchors_in(target))


def main() -> int:
    names = subprocess.check_output(["git", "ls-files", "*.md"], text=True).splitlines()
    broken = [
        f"{name}: {link} leads nowhere"
        for name in names
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(Path(name)))
        if is_broken(Path(name), link)
    ]
    for line in broken:
        print(line, file=sys.stderr)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
