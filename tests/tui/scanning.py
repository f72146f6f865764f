"""Reading a QR code off a terminal's cells, with a real decoder."""

import zxingcpp

_SCALE = 4
_INKED_HALVES = {"█": (True, True), "▀": (True, False), "▄": (False, True), " ": (False, False)}


def picture(cells):
    """Rows of gray pixels, two to a cell, for rows of (character, gray of its ink, gray behind it)."""
    return [
        [ink if _INKED_HALVES.get(character, (False, False))[half] else behind for character, ink, behind in row]
        for row in cells
        for half in (0, 1)
    ]


def scanned(pixels):
    """The text of the code in a picture, and the least white around it, in modules. An inverted code is not read."""
    width = max(map(len, pixels))
    rows = [bytes(gray for gray in row for _ in range(_SCALE)).ljust(width * _SCALE, b"\0") for row in pixels]
    image = memoryview(b"".join(row * _SCALE for row in rows)).cast("B", (len(rows) * _SCALE, width * _SCALE))
    (found,) = zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode, try_invert=False)
    corners = found.position.top_left, found.position.bottom_right
    (left, top), (right, bottom) = ((round(corner.x / _SCALE), round(corner.y / _SCALE)) for corner in corners)
    assert {gray for row in pixels[top:bottom] for gray in row[left:right]} == {0, 255}

    def is_white(ring):
        across, down = range(left - ring, right + ring), range(top - ring, bottom + ring)
        edge = [(x, y) for x in across for y in down if x in (across[0], across[-1]) or y in (down[0], down[-1])]
        return all(0 <= y < len(pixels) and 0 <= x < len(pixels[y]) and pixels[y][x] == 255 for x, y in edge)

    return found.text, next(ring - 1 for ring in range(1, 99) if not is_white(ring))
