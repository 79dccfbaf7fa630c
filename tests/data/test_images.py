import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from playground.data.images import (
    PICTURE_PIXELS,
    decoding_bytes,
    from_base64,
    read_face,
    read_picture,
    to_base64,
)
from playground.errors import InputError
from playground.topics.dimensions.pca_images.datasets import (
    FaceOptions,
    PatchOptions,
    from_patches,
    person_in,
    to_patches,
)
from playground.topics.dimensions.pca_images.faces import generated_faces

GREY = np.tile(np.arange(0, 240, 6, dtype=np.uint8), (24, 1))
COLOR = np.dstack([GREY, GREY[:, ::-1], np.full_like(GREY, 90)])


def saved(pixels, kind="PNG", **options):
    file = io.BytesIO()
    (pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)).save(file, kind, **options)
    return file.getvalue()


def claiming(width, height):
    """A PNG whose header gives a size, with no pixels to match."""
    png = saved(GREY)
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("pixels", [GREY, COLOR], ids=["grey", "colour"])
@pytest.mark.parametrize(("kind", "slack"), [("PNG", 0), ("WEBP", 0), ("JPEG", 4)])
def test_each_format_gives_its_pixels(pixels, kind, slack):
    found = read_picture("a", saved(pixels, kind, lossless=True, quality=100, subsampling=0))
    assert found.shape == pixels.shape
    assert np.abs(found.astype(int) - pixels).max() <= slack


def test_sixteen_bits_palettes_and_print_colours():
    np.testing.assert_array_equal(read_picture("a", saved(GREY.astype(np.uint16) * 257)), GREY)
    indexed = Image.fromarray(GREY // 6)  # each column's number
    indexed.putpalette(COLOR[0].tobytes())
    assert indexed.mode == "P"
    np.testing.assert_array_equal(read_picture("a", saved(indexed)), COLOR)
    printed = read_picture("a", saved(Image.fromarray(COLOR).convert("CMYK"), "JPEG", quality=100))
    assert np.abs(printed.astype(int) - COLOR).max() <= 4


@pytest.mark.parametrize("pixels", [GREY, COLOR], ids=["grey", "colour"])
def test_transparent_parts_become_white(pixels):
    found = read_picture("a", saved(np.dstack([pixels, np.where(GREY < 120, 0, 255).astype(np.uint8)])))
    assert (found[:, :20] == 255).all()
    np.testing.assert_array_equal(found[:, 20:], pixels[:, 20:])


@pytest.mark.parametrize(
    ("kind", "zoom"), [("JPEG", 1), ("WEBP", 1), ("PNG", 1), ("JPEG", 100), ("PNG", 100)]
)
def test_a_photo_taken_sideways_comes_upright_and_small(kind, zoom):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise
    photo = Image.fromarray(GREY[:12]).resize((40 * zoom, 12 * zoom), Image.Resampling.NEAREST)
    found = read_picture("a", saved(photo, kind, exif=exif, lossless=True))
    assert found.size <= PICTURE_PIXELS
    assert found.shape[0] / found.shape[1] == pytest.approx(40 / 12, rel=0.02)
    assert found[0].max() < 10 and found[-1].min() > 220


@pytest.mark.parametrize("side", [7212, 10_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header(side):
    with pytest.raises(InputError, match="more than 52 megapixels"):
        read_picture("huge.png", claiming(side, side))


@pytest.mark.parametrize(
    "content", [b"", b"x,y\n1,2", saved(COLOR)[:60], saved(COLOR, "JPEG")[:-60], saved(GREY, "GIF")], ids=len
)
def test_other_files_are_refused_by_name(content):
    with pytest.raises(InputError, match="“mine” is not a whole PNG, JPEG or WebP"):
        read_face("mine", content)


def test_kept_text_gives_the_same_pixels_and_is_checked_again():
    kept = read_picture("a", saved(Image.fromarray(COLOR).resize((1000, 700))))
    np.testing.assert_array_equal(from_base64("a", to_base64(kept), read_picture), kept)
    for text in ("not Base64 é", "AAAA", to_base64(np.zeros((300, 300), np.uint8))):
        with pytest.raises(InputError, match="damaged"):
            from_base64("a", text, read_picture)


def test_patches_are_squares_in_reading_order():
    assert to_patches(np.arange(8).reshape(2, 4), 2).tolist() == [[0, 1, 4, 5], [2, 3, 6, 7]]
    np.testing.assert_array_equal(from_patches(to_patches(COLOR, 8), 8, COLOR.shape), COLOR)


@pytest.mark.parametrize(("pixels", "cause"), [(GREY[:5], "two patches"), (GREY * 0, "are the same")])
def test_a_picture_with_nothing_to_learn_says_so(pixels, cause):
    with pytest.raises(InputError, match=cause):
        PatchOptions(picture=[("a", to_base64(pixels))]).problem()


def test_file_names_say_who_is_shown():
    names = ["a_1.jpg", "a (12).png", "s01-3.webp", "b.png", "7.png"]
    assert [person_in(name) for name in names] == ["a", "a", "s01", "b", "7"]
    faces = generated_faces(4, 1, 1.0, 0)[:, 0]
    problem = FaceOptions(
        portraits=[(name, to_base64(face)) for name, face in zip(names, faces, strict=False)]
    ).problem()
    assert (problem.classes, problem.y.tolist(), problem.y_test.tolist()) == (
        ("a", "b", "s01"),
        [0, 2, 1],
        [0],
    )
    assert not problem.notes and "synthetic" in FaceOptions().problem().notes[0]
    with pytest.raises(InputError, match="several images"):
        FaceOptions(portraits=[("a.png", to_base64(faces[0]))]).problem()


def test_faces_vary_by_person_by_lamp_and_by_expression():
    steady, lit = (generated_faces(6, 4, lighting, 0).astype(float) for lighting in (0.0, 1.0))
    assert 0 < 2 * steady.var(axis=1).mean() < lit.var(axis=1).mean() < lit.var(axis=0).mean()


def test_a_phones_50_megapixel_jpeg_opens_and_queues_for_memory():
    file = io.BytesIO()
    Image.new("L", (8192, 6144), 90).save(file, "JPEG")
    assert read_picture("phone.jpg", file.getvalue()).shape == (169, 226)
    assert decoding_bytes(file.getvalue()) > 8192 * 6144 and decoding_bytes(b"not a picture") == 0
