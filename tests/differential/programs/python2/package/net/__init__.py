from config import SIZE
