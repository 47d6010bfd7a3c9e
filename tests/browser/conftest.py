from support.browser_fixtures import browser, lab, lab_server, playwright  # noqa: F401
