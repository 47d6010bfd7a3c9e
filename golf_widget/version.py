"""The version, apart from the package's root so that any module may read it."""

__version__ = "0.1.0"
