"""The exceptions that the extension raises. Each one's message names the cause, and holds no secret."""


class RefusedKeyError(ValueError):
    """A key or point is not fit for use. In a batch, `index` is the place of the first such item."""

    __module__ = "curvet"

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message)
        self.index = index


class KeyFileError(ValueError):
    """A file does not hold exactly one key of the system and role that were asked for."""

    __module__ = "curvet"


class InvalidSignature(ValueError):
    """The signature is malformed, or was not made by this key for this message. In a batch, `index` is the first."""

    __module__ = "curvet"

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message)
        self.index = index


class InvalidCiphertext(ValueError):
    """The ciphertext is malformed, or was not made for this key. In a batch, `index` is the place of the first."""

    __module__ = "curvet"

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message)
        self.index = index
