"""Lists the benchmarks: the modules that run as programs, each with the first line of its description."""

import ast
from pathlib import Path

print("Run one as `python -m benchmarks.NAME`, and add --help to see what it needs.\n")
for path in sorted(Path(__file__).parent.glob("*/*.py")):
    source = path.read_text("utf-8")
    if "\n    run(main)\n" in source:
        name = f"{path.parent.name}.{path.stem}".removesuffix(".__main__")
        print(f"{name:26}{ast.get_docstring(ast.parse(source)).splitlines()[0]}")
