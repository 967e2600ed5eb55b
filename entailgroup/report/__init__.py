"""report.html: a run as one self-contained page."""

from entailgroup.report.document import write_report

__all__ = ["write_report"]
