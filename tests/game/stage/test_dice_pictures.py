from PIL import Image

from game.stage.dice.pictures import read_picture


def test_a_sixteen_bit_grey_picture_keeps_its_grey(tmp_path):
    Image.new("I;16", (40, 30), 0x8080).save(tmp_path / "scan.png")
    assert read_picture(tmp_path / "scan.png").getpixel((9, 9)) == (128, 128, 128, 255)
