"""An RSS or Atom feed as a table."""

import io
import re
from pathlib import Path

from entailgroup.errors import EmptyFileError, EntailgroupError
from entailgroup.reading.table import Table

FEED_SUFFIXES = {".rss", ".atom"}
OPENING = 2000  # The bytes in which the root element is sought.
FEED_ROOT = re.compile(rb"(?s)\W{0,20}<(?:[?!].*?<)?(?:rss|feed|rdf:RDF)[\s>/]")
FEED_END = re.compile(rb"</(?:rss|feed|rdf:RDF)\s*>")
BARE_AMPERSAND = re.compile(rb"(?s)(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w{1,30};)")


def is_feed(data: bytes) -> bool:
    return bool(FEED_ROOT.match(data[:OPENING].replace(b"\0", b"")))  # UTF-16 has a NUL beside each letter.


def parse_feed(path: Path, data: bytes) -> Table:
    """The feed states its own encoding. Entries are numbered from 1."""
    import feedparser

    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise EntailgroupError(f"{path} declares XML entities; write their text in place, and remove them.")
    if b"\0" not in data:  # Many feeds leave the & of AT&T bare, which the library would garble.
        data = BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", data)
    # Always as a stream: the library would take a string for an address, and fetch it.
    parsed = feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    if not parsed.entries:
        raise EmptyFileError(f"{path} is a feed with no entries; fetch it again.")
    if parsed.bozo and not FEED_END.search(data.replace(b"\0", b"")):
        raise EntailgroupError(f"{path} is a feed that breaks off; fetch it again.")
    records = {
        number: {
            "title": entry.get("title") or entry.get("summary", ""),  # Posts have no title.
            "description": entry.get("summary", "") if entry.get("title") else "",
            "outlet": entry.get("source", {}).get("title") or parsed.feed.get("title", ""),
            "date": entry.get("published") or entry.get("updated", ""),
            "link": entry.get("link", ""),
        }
        | ({"content": entry.content[0].get("value", "")} if entry.get("content") else {})
        for number, entry in enumerate(parsed.entries, 1)
    }
    return Table.of_records(path, records, "entry")
