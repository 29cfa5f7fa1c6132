from PIL import Image

mask = Image.open("mask.png").convert("L")
print mask.resize((8, 8)), mask.resize((8, 8), Image.BILINEAR)
