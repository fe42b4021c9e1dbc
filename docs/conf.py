"""The site. Build it from the top of the repository:

    sphinx-build -W -c docs . docs/_build

The repository is the source directory, so spec/ is rendered where it lies, and the same relative
links work in the plain Markdown and on the site.
"""

import sys
from importlib.metadata import version as installed_version
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = "scout-rules"
release = version = installed_version(project)

extensions = ["myst_parser", "sphinx.ext.autodoc", "_scout_site"]
source_suffix = {".md": "markdown"}
root_doc = "docs/index"
include_patterns = ["*.md", "docs/**", "spec/**"]
exclude_patterns = ["docs/_*", "docs/node_modules", ".*"]

myst_heading_anchors = 4
smartquotes_action = "qe"
highlight_language = "text"

default_role = "py:obj"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
python_maximum_signature_line_length = 88
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = "The rules of SCOUT"
templates_path = ["_templates"]
html_static_path = ["_static"]
html_css_files = ["site.css", "pictures.css", "print.css"]
html_favicon = "_static/icon.svg"
html_additional_pages = {"index": "redirect.html"}
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_domain_indices = False
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        "color-brand-primary": "#0b6158",
        "color-brand-content": "#0b6b61",
        "color-brand-visited": "#0b6b61",
        "scout-ink": "#1f2430",
        "scout-faint": "#555d6b",
        "scout-mat": "#f5f2ea",
        "scout-felt": "#d3e8df",
        "scout-yes": "#0b6158",
        "scout-no": "#b3261e",
        "scout-judgment": "#8a5a00",
    },
    "dark_css_variables": {
        "color-brand-primary": "#6fd6c4",
        "color-brand-content": "#6fd6c4",
        "color-brand-visited": "#6fd6c4",
        "scout-ink": "#eceef2",
        "scout-faint": "#b4bbc7",
        "scout-mat": "#23262c",
        "scout-felt": "#1b3b35",
        "scout-yes": "#6fd6c4",
        "scout-no": "#ff8f87",
        "scout-judgment": "#f0c060",
    },
}
