import re
from pathlib import Path

import wordwalk

# From the bottom up, as docs/architecture.md has them.
LAYERS = """
errors quoting progress vector compiling files database cluster scheduling measures params warehouse download tables
lexicon graph walk neighbors query classic corpus scorers session explain export text index evaluation
build cli __init__ __main__
"""


def test_imports_point_one_way():
    package, order = Path(wordwalk.__file__).parent, LAYERS.split()
    for module in package.rglob("*.py"):
        own = module.relative_to(package).parts[0].removesuffix(".py")
        for imported in re.findall(r"from wordwalk\.(\w+)", module.read_text()):
            assert order.index(imported) <= order.index(own), f"{module} imports {imported}"
