"""Failures that a person can act on."""


class UserError(Exception):
    """Its message is one line that names the cause, fit to show without a traceback."""


class NotFoundError(UserError):
    """A document, edition or page that does not exist, or that the caller may not see."""


class BusyError(UserError):
    """Too much of the same work is waiting. The same request will do later."""
