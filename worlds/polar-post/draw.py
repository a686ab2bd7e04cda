#!/usr/bin/env python3
"""Draws this world's pictures into `art`, and their previews for Tiled into `tiles`. It needs Pillow and NumPy."""

import math
import random
from pathlib import Path

import numpy
from PIL import Image, ImageDraw, ImageFilter

HERE = Path(__file__).parent
FINE = 4  # Shapes are drawn this many times larger, and then shrunk.
INK, NAVY, SNOW, SHADE = (30, 40, 66), (44, 58, 96), (246, 250, 255), (190, 208, 234)
RED, GOLD, ORANGE, WOOD = (214, 72, 66), (255, 222, 120), (246, 160, 60), (140, 100, 72)


class Picture:
    def __init__(self, width, height):
        self.size = (width, height)
        self.image = Image.new("RGBA", (width * FINE, height * FINE))
        self.pen = ImageDraw.Draw(self.image)

    def shape(self, points, fill, rim=INK):
        points = [(x * FINE, y * FINE) for x, y in points]
        self.pen.polygon(points, fill)
        if rim:
            self.pen.line(points + points[:2], rim, 2 * FINE, joint="curve")

    def oval(self, x, y, across, down, fill, rim=INK, tilt=0, arc=(0, 360)):
        cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
        angles = (math.radians(angle) for angle in range(arc[0], arc[1] + 1, 5))
        offsets = ((across * math.cos(angle), down * math.sin(angle)) for angle in angles)
        self.shape([(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in offsets], fill, rim)

    def line(self, points, fill, width=2):
        self.pen.line([(x * FINE, y * FINE) for x, y in points], fill, round(width * FINE), joint="curve")

    def put(self, other, x, y, scale=1.0):
        """Puts the middle of the other picture's bottom edge at x, y."""
        width, height = (round(side * scale) for side in other.image.size)
        corner = (round(x * FINE - width / 2), round(y * FINE - height))
        self.image.alpha_composite(other.image.resize((width, height), Image.LANCZOS), corner)

    def save(self, name, is_tile=False):
        self.image.resize(self.size, Image.LANCZOS).save(HERE / f"art/{name}.png", optimize=True)
        if is_tile:
            half = [side // 2 for side in self.size]
            self.image.resize(half, Image.LANCZOS).save(HERE / f"tiles/{name}.png", optimize=True)


def terrain(name, dark, light, seed):
    """Waves that fit the picture a whole number of times, so that it has no seam."""
    chance = random.Random(seed)
    y, x = numpy.mgrid[0:1:512j, 0:1:1024j] * math.tau
    waves = [(chance.randint(-9, 9), chance.randint(1, 12), chance.random() * math.tau) for _ in range(40)]
    height = sum(numpy.sin(a * x + b * y + turn) / math.hypot(a, b) ** 0.6 for a, b, turn in waves)
    share = numpy.round((height - height.min()) / numpy.ptp(height) * 24)[..., None] / 24
    image = Image.fromarray((numpy.array(dark) * (1 - share) + numpy.array(light) * share).astype("uint8"))
    pen = ImageDraw.Draw(image)
    for _ in range(260):
        x, y = chance.randrange(4, 1016), chance.randrange(4, 508)
        pen.ellipse([x, y, x + 4, y + 2], chance.choice([light, dark]))
    image.quantize(32).save(HERE / f"art/{name}.png", optimize=True)
    preview, diamond = image.resize((64, 32)).convert("RGBA"), Image.new("L", (64, 32))
    ImageDraw.Draw(diamond).polygon([(32, 0), (64, 16), (32, 32), (0, 16)], 255)
    preview.putalpha(diamond)
    preview.save(HERE / f"tiles/{name}.png", optimize=True)


def penguin(step=0, is_from_behind=False, hat=RED):
    it, sway = Picture(96, 112), 6 * step
    it.oval(38 + 5 * step, 104 - abs(step) * (step > 0) * 3, 11, 5, ORANGE)
    it.oval(58 - 5 * step, 105 - abs(step) * (step < 0) * 3, 11, 5, ORANGE)
    it.oval(73, 68, 6, 19, NAVY, tilt=-18 - sway)
    it.oval(48, 62, 27, 41, NAVY, tilt=sway / 2)
    if is_from_behind:
        it.shape([(70, 40), (82, 39), (72, 48)], ORANGE)
        it.shape([(30, 92), (24, 104), (42, 100)], NAVY)
    else:
        it.oval(54, 76, 17, 24, SNOW, None)
        for x in (49, 63):
            it.oval(x, 42, 7, 8, SNOW, None)
            it.oval(x + 1, 43, 2.4, 3, INK, None)
        it.shape([(54, 48), (74, 53), (55, 58)], ORANGE)
    it.line([(69, 56), (32, 82)], WOOD, 4)
    it.shape([(20, 76), (40, 80), (39, 96), (20, 92)], WOOD)
    it.oval(25, 64, 6, 17, NAVY, tilt=16 + sway)
    it.oval(48 + step, 30, 21, 17, hat, arc=(180, 360))
    it.oval(50 + step, 30, 23, 4, SNOW)
    it.oval(47 + step, 11, 5, 5, SNOW)
    return it


def seal(step=0, coat=(150, 166, 188), size=1.0, has_tusks=False):
    it, nod = Picture(128, 112), 2 * step
    it.oval(17, 92 - nod, 13, 6, coat, tilt=35)
    it.oval(56, 88, 40, 19, coat)
    it.oval(82, 70 + nod, 21 * size, 31 * size, coat)
    it.oval(66, 87, 26, 15, coat, None)
    it.oval(70 + 3 * step, 103, 13, 5, coat, tilt=-12)
    top = 70 + nod - 31 * size
    for x in (80, 95):
        it.oval(x, top + 17, 2.6, 3.2, INK, None)
    for x in (84, 95) * has_tusks:
        it.shape([(x - 3, top + 31), (x + 3, top + 31), (x, top + 55)], SNOW)
    for x in (83, 95):
        it.oval(x, top + 28, 7.5, 6, (232, 222, 212))
    it.oval(89, top + 23, 4, 2.6, INK, None)
    it.oval(82, top + 8, 17, 12, NAVY if has_tusks else (70, 160, 150), arc=(180, 360))
    return it


def owl(step=0):
    it = Picture(96, 112)
    for x in (40, 56):
        it.oval(x, 106, 6, 3, ORANGE)
    it.oval(48, 72, 26, 34, SNOW)
    for x, tilt in ((25, 10), (71, -10)):
        it.oval(x, 76, 7, 22, SHADE, tilt=tilt)
    for x in (37, 59):
        it.oval(x, 58, 9, 9, GOLD)
        it.oval(x, 58, 4, 4 - 3 * step, INK, None)
    it.shape([(44, 65), (52, 65), (48, 74)], NAVY)
    for x, y in ((40, 84), (56, 84), (48, 93)):
        it.line([(x - 3, y), (x, y + 3), (x + 3, y)], SHADE)
    return it


def sheet(name, rows, face):
    width, height = rows[0][0].size
    whole = Picture(width * len(rows[0]), height * len(rows))
    for y, row in enumerate(rows):
        for x, frame in enumerate(row):
            whole.put(frame, width * (x + 0.5), height * (y + 1))
    whole.save(name)
    x, y = face
    portrait = rows[0][0].image.crop([FINE * side for side in (x - 38, y - 38, x + 38, y + 38)])
    portrait.resize((152, 152), Image.LANCZOS).save(HERE / f"art/{name}_portrait.png", optimize=True)


def fir():
    it = Picture(128, 224)
    it.shape([(57, 170), (71, 170), (71, 196), (64, 200), (57, 196)], WOOD)
    for half, top, bottom in ((54, 90, 172), (43, 52, 124), (30, 14, 78)):
        hem = [(64 + half * math.cos(a / 4), bottom + 0.25 * half * math.sin(a / 4)) for a in range(13)]
        it.shape([(64, top)] + hem, (46, 104, 106))
        cap = [(64 + (x - 64) * 0.74, top + (y - top) * (0.72 + 0.06 * (n % 2))) for n, (x, y) in enumerate(hem)]
        it.shape([(64, top + 3)] + cap, SNOW, None)
    return it


def igloo():
    it = Picture(256, 208)
    it.oval(128, 144, 92, 44, SHADE, arc=(0, 180))
    it.oval(128, 144, 92, 104, SHADE, arc=(180, 360))
    it.oval(128, 144, 89, 41, SHADE, None)
    it.oval(116, 112, 70, 64, SNOW, None)
    for row, (y, half) in enumerate(((126, 90), (98, 82), (70, 64))):
        it.line([(128 + half * math.cos(a / 8), y + 0.42 * half * math.sin(a / 8)) for a in range(26)], (150, 174, 210))
        for a in (0.5 + 0.52 * n + 0.26 * (row % 2) for n in range(5)):
            x, top = half * math.cos(a), y + 0.42 * half * math.sin(a)
            it.line([(128 + x, top), (128 + x * 1.07, top + 24)], (150, 174, 210))
    it.oval(88, 182, 32, 54, SNOW, arc=(180, 360), tilt=12)
    it.oval(86, 182, 19, 38, (255, 196, 110), arc=(180, 360), tilt=12)
    return it


def lighthouse(is_lit):
    it = Picture(256, 480)
    it.oval(128, 420, 76, 38, (120, 134, 160))
    for band in range(5):
        (low, wide), (high, narrow) = ((414 - 54 * n, 58 - 4.4 * n) for n in (band, band + 1))
        rim = lambda y, half: [(128 + half * math.cos(a / 8), y + 0.4 * half * math.sin(a / 8)) for a in range(26)]
        it.shape(rim(low, wide) + rim(high, narrow)[::-1], RED if band % 2 else SNOW)
    it.oval(112, 434, 15, 44, NAVY, arc=(180, 360), tilt=5)
    it.oval(128, 144, 52, 21, NAVY)
    it.shape([(100, 84), (156, 84), (156, 140), (128, 152), (100, 140)], GOLD if is_lit else (110, 140, 176))
    it.oval(128, 120, 14, 15, (255, 255, 240) if is_lit else (80, 100, 136), None)
    it.line([(128, 90), (128, 152)], INK)
    it.shape([(128, 36), (170, 84), (128, 100), (86, 84)], RED)
    it.oval(128, 32, 6, 6, GOLD)
    return it


def ice_hole():
    it = Picture(128, 96)
    it.oval(64, 64, 40, 20, SNOW)
    it.oval(64, 64, 29, 13, (36, 84, 140))
    it.line([(100, 62), (70, 12)], WOOD, 3)
    it.line([(70, 12), (62, 62)], INK, 1)
    it.oval(62, 62, 4, 4, RED)
    return it


def boulders():
    it = Picture(128, 128)
    it.shape([(24, 92), (36, 40), (66, 22), (96, 46), (104, 94), (64, 114)], (168, 212, 236))
    it.shape([(66, 24), (95, 47), (102, 93), (65, 112), (68, 60)], (118, 168, 212), None)
    it.shape([(37, 41), (66, 24), (95, 47), (68, 60)], SNOW, None)
    return it


def icons():
    fish, parcel, rope = Picture(64, 64), Picture(64, 64), Picture(64, 64)
    fish.shape([(20, 32), (5, 20), (5, 44)], (110, 160, 204))
    fish.oval(37, 32, 22, 13, (150, 196, 226))
    fish.oval(49, 29, 2, 2, INK, None)
    parcel.shape([(8, 16), (56, 16), (56, 52), (8, 52)], (204, 164, 110))
    parcel.line([(32, 16), (32, 52)], RED, 4)
    parcel.line([(8, 34), (56, 34)], RED, 4)
    for radius in (25, 18, 11):
        rope.oval(32, 32, radius, radius * 0.85, (214, 180, 122))
    rope.oval(32, 32, 4, 3, INK)
    return {"fish": fish, "parcel": parcel, "rope": rope}


def title():
    it, chance = Picture(1280, 720), random.Random(1)
    for y in range(720):
        it.line([(0, y), (1280, y)], (10 + y // 18, 20 + y // 9, 56 + y // 6), 1.3)
    glow = Picture(1280, 720)
    for x in range(380, 1280, 5):
        y = 230 + 70 * math.sin(x / 130) + 22 * math.sin(x / 41)
        glow.line([(x, y), (x + 20, y - chance.randint(70, 170))], (90, 255, 190, 120), 4)
    it.image.alpha_composite(glow.image.filter(ImageFilter.GaussianBlur(9 * FINE)))
    for _ in range(150):
        it.oval(chance.randrange(1280), chance.randrange(480), *[chance.uniform(0.6, 1.8)] * 2, SNOW, None)
    it.oval(420, 720, 760, 190, (120, 146, 196), None)
    it.oval(1080, 760, 620, 250, SHADE, None)
    it.put(lighthouse(True), 1050, 600, 1.05)
    for x, y, scale in ((1210, 630, 0.9), (890, 590, 0.6), (600, 570, 0.5), (660, 580, 0.6)):
        it.put(fir(), x, y, scale)
    it.put(penguin(1, True), 790, 680, 1.15)
    return it


def chart():
    it, chance = Picture(960, 600), random.Random(2)
    it.shape([(0, 0), (960, 0), (960, 600), (0, 600)], (52, 104, 156), None)
    for x, y in ((chance.randrange(940), chance.randrange(600)) for _ in range(70)):
        it.line([(x + step, y + 2 * math.sin(step / 2.5)) for step in range(24)], (110, 160, 204))
    lands = ((290, 370, 220, 150), (690, 230, 170, 125), (500, 300, 130, 36))
    for grown, fill in ((1.1, (150, 200, 230)), (1.0, SNOW)):
        for x, y, across, down in lands:
            reach = [grown * (1 + 0.06 * math.sin(5 * a / 8) + 0.04 * math.sin(11 * a / 8)) for a in range(50)]
            it.shape([(x + across * r * math.cos(a / 8), y + down * r * math.sin(a / 8)) for a, r in enumerate(reach)], fill, None)
    for x, y in ((130, 360), (170, 310), (420, 450), (160, 440), (600, 190), (790, 290), (380, 300)):
        it.put(fir(), x, y, 0.25)
    for x, y in ((250, 350), (320, 345)):
        it.put(igloo(), x, y, 0.26)
    it.put(lighthouse(False), 730, 225, 0.28)
    return it


terrain("snow", (214, 226, 245), (250, 252, 255), 1)
terrain("ice", (146, 196, 226), (206, 234, 248), 2)
terrain("track", (170, 182, 208), (204, 212, 230), 3)
terrain("sea", (24, 62, 112), (46, 102, 158), 4)
steps = (0, 1, 0, -1)
sheet("pip", [[penguin(step, is_from_behind) for step in steps] for is_from_behind in (False, True)], (50, 42))
sheet("nuka", [[penguin(0, hat=(130, 96, 190))]], (50, 42))
sheet("sela", [[seal(step) for step in steps]], (84, 62))
sheet("olaf", [[seal(step, (160, 120, 104), 1.2, True) for step in steps]], (84, 60))
sheet("owl", [[owl(step) for step in (0, 0, 0, 0, 0, 1)]], (48, 66))
props = {"fir": fir(), "igloo": igloo(), "lighthouse": lighthouse(False), "ice_hole": ice_hole(), "ice_block": boulders()}
for name, picture in props.items():
    picture.save(name, is_tile=name in ("fir", "igloo", "ice_block"))
for name, picture in {"lighthouse_lit": lighthouse(True), "title": title(), "chart": chart(), **icons()}.items():
    picture.save(name)
