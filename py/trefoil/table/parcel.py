"""Text squeezed into characters that survive a link."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from trefoil.table.errors import MalformedError

MAX_PARCEL = 200_000
MAX_UNPACKED = 2_000_000

_DAMAGED = "The link is cut short or damaged. Ask for it again, and copy all of it."


def pack(text: str) -> str:
    """
    >>> unpack(pack("St. Thérèse"))
    'St. Thérèse'
    """
    parcel = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    if len(parcel) > MAX_PARCEL or len(text.encode()) > MAX_UNPACKED:
        raise MalformedError("It is too large for a link. Send it as a file instead.")
    return parcel


def unpack(parcel: str) -> str:
    """zlib's checksum catches a link that was altered on its way."""
    if len(parcel) > MAX_PARCEL:
        raise MalformedError(f"The link is longer than {MAX_PARCEL:,} characters.")
    if not re.fullmatch(r"[\w-]+", parcel, re.ASCII):
        raise MalformedError(_DAMAGED)
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(urlsafe_b64decode(parcel + "=="), MAX_UNPACKED + 1)
        text = content[:MAX_UNPACKED].decode()
    except (ValueError, zlib.error) as error:
        raise MalformedError(_DAMAGED) from error
    if len(content) > MAX_UNPACKED:
        raise MalformedError(f"The link unpacks to more than {MAX_UNPACKED // 10**6} MB.")
    if not stream.eof:
        raise MalformedError(_DAMAGED)
    return text
