class Refusal(Exception):
    """Input that cannot be taken, with the cause in the table's words.

    `field` is the public name of the form field at fault, where there is one.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
