"""What the front page has on the site alone."""

from htpy import Element, button, form, input

from _scout_site.page import Page


def search_box(page: Page) -> Element:
    """On a phone, the theme's own is hidden in the menu."""
    field = input(name="q", type="search", aria_label="Your question", placeholder="Can I pass?")
    return form(".find-a-rule", action=page.address("search"), role="search")[
        field, button["Find the rule"]
    ]
