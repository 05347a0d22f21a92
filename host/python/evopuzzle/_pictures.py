"""Pictures as arrays, and the codec that the compiled part calls. Its pixels are grey, BGR or BGRA."""

import io
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageOps, UnidentifiedImageError

from . import _core
from ._inputs import numbers, whole_numbers, wrong_shape

_SWAPPED = {1: [0], 3: [2, 1, 0], 4: [2, 1, 0, 3]}


def pixels_of(value: ArrayLike | Image.Image, name: str) -> NDArray[Any]:
    """As 8 or 16 bits. Floats up to 1 are shares of white, and other numbers are levels of 255."""
    if isinstance(value, Image.Image) and value.mode not in ("L", "I;16", "RGB", "RGBA"):
        value = value.convert("RGBA" if value.has_transparency_data else "RGB")
    array = numbers(np.asarray(value), name)
    if array.dtype.kind == "u" and array.itemsize <= 2:
        return array.astype(array.dtype.newbyteorder("="), copy=False)
    if array.dtype.kind in "bf":
        array = np.round(array * (255.0 if array.max() <= 1 else 1.0))
    return whole_numbers(array, name, 0, 255).astype(np.uint8)


def pictures_of(stack: NDArray[Any], name: str) -> list[_core.Picture]:
    """From N x height x width, with or without a last axis of channels."""
    stack = stack[..., None] if stack.ndim == 3 else stack
    if stack.ndim != 4 or stack.shape[3] not in _SWAPPED:
        raise wrong_shape(name, stack[0], "height x width, with 1, 3 or 4 channels or none")
    count, height, width, channels = stack.shape
    if count * height * width > _core.most_pixels:
        raise ValueError(f"{name}: it has more pixels than the limit of {_core.most_pixels:,}")
    return [
        _core.Picture(width, height, channels, 8 * stack.itemsize, pixels[..., _SWAPPED[channels]].tobytes())
        for pixels in stack
    ]


def array_of(picture: _core.Picture) -> NDArray[Any]:
    pixels = np.frombuffer(picture.pixels, f"u{picture.bits // 8}").reshape(picture.shape)
    channels = picture.shape[2]
    return pixels[..., 0].copy() if channels == 1 else np.ascontiguousarray(pixels[..., _SWAPPED[channels]])


def _picture_of(image: Image.Image) -> _core.Picture:
    return pictures_of(pixels_of(image, "the picture")[None], "the picture")[0]


def _image_of(picture: _core.Picture) -> Image.Image:
    return Image.fromarray((array_of(picture) >> (picture.bits - 8)).astype(np.uint8))


def decode(data: bytes) -> _core.Picture | None:
    try:
        with Image.open(io.BytesIO(data)) as image:
            return _picture_of(ImageOps.exif_transpose(image))
    except UnidentifiedImageError:
        return None


def can_encode(extension: str) -> bool:
    return Image.registered_extensions().get(extension) in Image.SAVE


def encode(picture: _core.Picture, extension: str) -> bytes:
    kind = Image.registered_extensions()[extension]
    image = _image_of(picture)
    file = io.BytesIO()
    (image.convert("RGB") if kind == "JPEG" else image).save(file, kind, compress_level=1, quality=95)
    return file.getvalue()


def resize(picture: _core.Picture, width: int, height: int) -> _core.Picture:
    return _picture_of(_image_of(picture).resize((width, height), Image.Resampling.BOX))


def paint(
    picture: _core.Picture,
    shapes: list[tuple[list[tuple[int, int]], int]],
    labels: list[tuple[tuple[int, int], str, int, int]],
) -> _core.Picture:
    image = _image_of(picture)
    pen = ImageDraw.Draw(image)
    for corners, fill in shapes:
        pen.polygon(corners, fill=f"#{fill:06x}")
    for centre, text, height, ink in labels:
        pen.text(centre, text, fill=f"#{ink:06x}", anchor="mm", font_size=1.3 * height)
    return _picture_of(image)
