"""The web site: static files that run this package in a browser, behind the same widgets."""
