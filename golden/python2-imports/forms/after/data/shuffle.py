if __package__:
    from .utils import seed
else:
    from utils import seed  # shared

if __name__ == "__main__":
    print seed
