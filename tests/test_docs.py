import re
from collections import Counter
from functools import cache
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from docs.generate import REFERENCE, pages
from tests.product import CHECKOUT


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    headings = [tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open"]
    titles = ("".join(part.content for part in heading.children).lower() for heading in headings)
    slugs = Counter(re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles)
    return {f"{slug}-{repeat}" if repeat else slug for slug, count in slugs.items() for repeat in range(count)}


def links_of(page):
    for token in tokens_of(page):
        for part in (token, *(token.children or ())):
            yield from (part.attrs[name] for name in ("href", "src") if name in part.attrs)
            if part.type.startswith("html"):
                yield from re.findall(r'(?:href|src)="(.+?)"', part.content)


def resolves(page, link):
    parts = urlsplit(link)
    target = (page.parent / unquote(parts.path)).resolve() if parts.path else page
    return target.exists() and (not parts.fragment or unquote(parts.fragment) in anchors_of(target))


def test_the_references_are_what_the_code_says():
    kept, fresh = {page.name: page.read_text(encoding="utf-8") for page in REFERENCE.glob("*.md")}, pages()
    assert not [name for name in kept | fresh if kept.get(name) != fresh.get(name)], "Stale: run make docs"


def test_every_relative_link_and_anchor_resolves():
    manual = [*CHECKOUT.glob("README*.md"), CHECKOUT / "CHANGELOG.md", *CHECKOUT.glob("docs/**/*.md")]
    links = [(page, link) for page in manual for link in links_of(page) if not urlsplit(link).scheme]
    assert len(links) > 100
    assert not [f"{page.name}: {unquote(link)}" for page, link in links if not resolves(page, link)]


def test_every_page_that_the_code_names_exists():
    folders = [CHECKOUT / name for name in ("bot", "config", "core", "handlers", "workers", "tests")]
    files = [path for folder in folders for suffix in ("py", "yaml") for path in folder.rglob(f"*.{suffix}")]
    named = {page for path in files for page in re.findall(r"docs/[\w./-]+\.md", path.read_text(encoding="utf-8"))}
    assert named and not [page for page in named if not (CHECKOUT / page).exists()]
