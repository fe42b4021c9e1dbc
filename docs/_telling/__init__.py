"""The game told in HTML. The site's build and the try-it page share it: it needs no Sphinx."""
